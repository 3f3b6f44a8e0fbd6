entries:
  - { thing: game, genre: true, asks: [has_goal], say: beacon walk }
  - { measure: flash_time, say: "flash (last)? #time" }
