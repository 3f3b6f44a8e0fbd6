# Only a model reads a doc for this template, so it needs no words.

rules:
  excludes:
    endless: [has_goal]
  not_applicable_with:
    endless: [completable, collectibles_reachable, fair_difficulty]
  not_applicable_without:
    item_count: [collectibles_reachable]
