# The words of this genre, for the builtin doc reader. docs/vocabulary.md explains the format.
# Add a phrase only if every game of the kit makes it true, or a metric checks it.

rules:
  parts: level_count
  tile_sizes: [32, 16]
  needs:
    entities.switch: [entities.block]
    entities.pit: [entities.block]
    entities.key: [entities.door]
    counters.pushes: [entities.block]
    counters.gates_open: [entities.door, entities.switch]
    counters.doors_unlocked: [entities.key]
  not_applicable_without:
    item_count: [collectibles_reachable]

terms:
  newcomer: (new | first time | novice | casual | inexperienced) player | beginner | newcomer | newbie | novice
  you: player | you | they | he | she | hero | character
  when: when | if | once | after | whenever | as soon as | while | as long as
  level_word: level | stage | room | puzzle! | puzzles | floor! | floors | chamber | board | map
  push: push | shove | slide | nudge
  walking: move | walk | step | go | movement
  square: tile | square | cell | step | space
  directions: in (4 | all 4)? (cardinal)? direction | up (, | /)? down (, | /)? left (, | /)? (and | or)? right | orthogonally
  one_square: "1 <square> | single <square> | #length"
  moves: "#number (move | step | turn)"
  solution: (shortest | optimal | best | minimal | minimum | perfect)? solution | par
  covered: covered | pressed | held down | weighed down | weighted | occupied | filled | activated | triggered | lit
  on_target: (on | onto | on to | over | to) (their | its | matching)?
  undo: undo | take back | rewind
  restart: restart | reset | retry | start (over | again)
  a_move: (last | previous | latest | 1)? (move | step | turn | push | mistake)

topics: puzzle solution
rule_cues: (player | you | must | can) (push | pull | fight | collect | undo) | <level_word> #number

kinds:
  game:
    is: [place]
    say: game | gameplay | prototype | demo | project | campaign
  level:
    is: [place]
    asks: level_count
    say: (hand made | handmade | single screen | puzzle)? <level_word> | (dungeon | warehouse | cellar | tomb) (room | floor | level)
  player:
    say: player (character)? | you | yourself | he | she | hero | heroine | protagonist | (playable)? character
    style: hero
    looks:
      explorer: explorer | adventurer | archaeologist | worker | keeper | porter | kid | boy | girl | miner | gardener | thief
      robot: robot! | android! | droid! | bot!
      knight: knight! | squire | warrior!
      wizard: wizard | witch | mage | apprentice
      cat: cat | kitten | fox
      penguin: penguin

  pickup: {}
  block:
    asks: entities.block
    say: (pushable | movable | moveable)? block
    style: block
    looks:
      crate: (pushable | movable)? (crate | box | parcel)
      stone: boulder | rock! | rocks | statue | stones | (stone | sandstone | granite) block
      ice: (ice | snow) (block | cube) | block of ice
      metal: container | (metal | steel | cargo) (block | crate | box | pod)
      barrel: barrel | keg | cask
  switch:
    asks: entities.switch
    say: >-
      (floor | pressure)? (switch | plate) | (floor | pressure) (button | pad) | buttons | targets | (a | its | each | every) target | sigil | rune
      | (target | goal | marked | storage) (tile | square | spot | cell | location)
  key:
    is: [pickup]
    asks: entities.key
    say: key | keycard | key card
  door:
    asks: entities.door
    say: (locked)? (door | gate | portcullis) | lock!
  pit:
    asks: entities.pit
    say: pit | hole | gap | chasm
  item:
    is: [pickup]
    asks: item_count
    say: item | collectible | collectable | pickup | treasure
    style: item
    looks:
      gem: gem | gemstone | jewel | crystal | diamond | ruby | emerald | scarab | relic
      coin: coin | token | ring
      star: star | snowflake | battery | (energy | power) cell
      fruit: fruit | apple | cherry | berry | strawberry | fish
  goal:
    asks: has_goal
    say: exit (door | stairs | staircase | tile | hatch | ladder)? | stairs | staircase | stairway | goal! | way out
  wall:
    say: wall | hedges

scenery:
  theme:
    dungeon: dungeon | castle | crypt | cellar | cave | mine! | vault
    warehouse: warehouse | storeroom | factory | depot | docks
    garden: garden | hedge maze | orchard | forest | park | meadow | farm
    ice: (ice | icy | frozen | snowy) (cave | palace | temple | cavern | castle) | glacier | arctic | antarctic
    tomb: (desert | egyptian)? (tomb | pyramid | temple | ruins) | desert
    station: (space)? station | spaceship | in space | laboratory | lab | sci fi

entries:
  # Genre.
  - thing: game
    genre: true
    asks: [counters.pushes]
    say: sokoban (like | style | clone | inspired)? (puzzle | puzzler)? (game)? | ((block | crate | box) (pushing | push) | push (block | crate | box)) (dungeon)? (puzzle | puzzler | game) (game)?
  - { thing: game, genre: true, say: "(grid | tile | maze) (based)? (puzzle | puzzler) (game)? | puzzle game | puzzler | a puzzle! | maze game" }
  - { asks: [turn_based], say: "turn based | (nothing | everything) (only)? (happen | move) (only)? (until | unless | when) <you> (move | do) | no (time (pressure | limit) | reflexes)" }
  - { given: a grid seen from above, say: "2 d | top down (view)? | (seen | viewed) from above | (grid | tile) based | (play | played)? on (square)? grid | grid | (fit | fits) on (1 | single) screen" }
  - { given: generated levels, say: "(procedurally | randomly)? generated | procedural (generation)?" }

  # Parts of the game.
  - { thing: level, say: "(level! | stage! | room! | puzzle!) #number" }
  - { thing: level, part: 1, say: "(first | opening) <level_word>" }
  - { thing: level, part: 2, say: "second <level_word>" }
  - { thing: level, part: 3, say: "third <level_word>" }
  - { role: each_part, say: "(per | / | in each | in every | on each | on every | for each | for every) <level_word> | each $ | apiece" }
  - { thing: level, role: each_part, say: "(each | every) <level_word> | ^ each (one)? (is | has | contain)" }
  - { role: each_part, of: [level], takes: [any], say: "each (one)? (with | has | have | contain | hold)" }
  - { role: total, say: "(across | over | in) (all | whole) (<level_word> | game)" }

  # Who and where.
  - { of: [place], takes: [any], say: "has | have | with | contain | include | feature | hold | consist of | made (up)? of | full of | filled with | add | use | about | introduce" }
  - { takes: [any], say: "there (is | are | will be | should be | must be) | including | such as" }
  - { thing: player, say: "(you | player)? (play as | take control of) (#name)? | (you | player) (control | guide | play | are) (#name)? | ^ (control | guide | help) (#name | a | an | the) | #name (is | ,) (a | an)" }
  - { role: filler, say: "key (press | binding | input) | keypress" }
  - { of: [player], say: "(named | called) #name" }
  - { thing: game, say: "^ this (is | game) | it" }
  - { of: [any], say: "(in | across | throughout | around) (the | this) (<level_word> | game) | along way | placed | appear | visible | (lie | sit | wait | stand)" }
  - { role: filler, say: "(set | take place) (deep)? | (set | take place)? (in | inside | at | on | aboard | under | beneath | deep in) | theme | themed | setting" }

  # Moving and pushing.
  - { of: [player], asks: [turn_based, counters.moves], say: "<walking> (1 | single) <square> (at time | per (turn | move | key press | press) | each turn)? (<directions>)? | <walking> <directions> | <walking> (from)? <square> (by | to) <square>" }
  - { asks: [turn_based, counters.moves], say: "(key press | keypress | press | input | turn) <walking> (<you> | <player>) <one_square> (<directions>)?" }
  - { of: [player], asks: [turn_based, counters.moves], say: "<walking> #length (at time | per (turn | move | key press | press) | each turn) (<directions>)?" }
  - { of: [player], asks: [counters.moves], say: "<walking> (around)?" }
  - { aim: true, of: [player], takes: [place], say: "(work | go | get | progress | play | make (your)? way)? through | solve | clear | complete | finish | beat | explore | escape (from)?" }
  - { aim: true, of: [player], takes: [block], asks: [counters.pushes], say: "<push> | move | rearrange" }
  - { asks: [counters.pushes], say: "(<you>)? (walk | move | bump) into <block> (to)? <push> (it | them) (1 <square> | #length)? (,)?" }
  - { of: [block], asks: [counters.pushes], say: "(pushed | moved | shoved) (around)? | to push | around $ | out of way" }
  - { of: [block], takes: [switch], asks: [counters.switches_pressed], say: "(pushed | moved | placed)? <on_target> | (press | hold down | weigh down | activate | cover)" }
  - { aim: true, of: [player], takes: [switch], asks: [counters.switches_pressed], say: "cover | activate | (hold | weigh) down | (put | place | get | <push>) (block | crate | box | them | it | 1) <on_target>" }
  - { of: [block], takes: [pit], asks: [counters.pits_filled], say: "(pushed | dropped)? (in | into) | fill | bridge" }
  - { of: [pit], asks: [counters.pits_filled], say: "(to)? (fill | bridge) (it | them) (in)? | filled (in)? (with | by) <block> | to (make | form | build) (bridge | path) | to cross" }
  - { of: [switch], asks: [counters.switches_pressed], say: "(light up | glow | stay down) (<when> (it | they)? <covered>)? | <covered> (by | with) <block>" }
  - given: blocks that are pushed one at a time and never pulled
    say: >-
      (<block> | they)? (never | not) (pull | pulled) (<block> | them)? | no pulling | (only)? (1 (<block>)? | singly) at time
      | only 1 <block> pushed (at time | at once) | (<when> | if | provided) <square> (behind | beyond) (it | them)? (free | empty | clear)
      | (not | never) (pushed | <push> <block>) (into | through) (wall | other <block> | each other) ((or | and) (wall | other <block>))?
      | (only)? <push> (only)? 1 <block> at time | (not | never) <push> 2 (<block>)? (at once | in row)?
  - { of: [wall, block, pit, door], say: "(block | stop | bar) (<you> | way | path | movement) ((and | or) <block>)? | impassable" }

  # Switches, keys and doors.
  - { of: [switch], takes: [door], asks: [counters.gates_open], say: "(to)? (open | raise | control | operate) | (hold | keep) open" }
  - { of: [door], asks: [counters.gates_open], say: "(stay)? (open | rise) (only)? <when> (<switch> <covered> | <block> (sit | rest | stand)? <on_target> <switch> | <switch> (has | hold) <block> (on (it | them))?) | (opened | controlled | operated) by <switch>" }
  - { asks: [counters.gates_open], say: "to open (door | gate | portcullis) (to (<goal> | next <level_word>))?" }
  - { of: [key], takes: [door], asks: [counters.doors_unlocked], say: "(to | needed to)? (open | unlock) (1)?" }
  - { of: [key], asks: [counters.doors_unlocked], say: "(let | allow) <you> (to)? (open | unlock) (it | <door>)" }
  - { of: [player], takes: [door], say: "open | (pass | go) through" }
  - { aim: true, of: [player], takes: [door], asks: [counters.doors_unlocked], say: "unlock" }
  - { of: [door], takes: [key], asks: [counters.doors_unlocked], say: "need | require | take | (only)? (open | unlock) (only)? (with | by) | (stay)? (locked | shut | closed) until <you> (find | collect | has | have | get)" }
  - { of: [key], asks: [counters.doors_unlocked], say: "(used up | consumed | spent | work (only)? once | single use) ((on | by) (use | door))?" }

  # Collecting and winning.
  - { aim: true, of: [player], takes: [pickup], say: "collect | gather | grab | pick up | find | get | take | recover | fetch" }
  - { of: [pickup], say: "to (collect | gather | grab | pick up | find) | collected | picked up" }
  - { of: [item], checked_by: collectibles_reachable, say: "reachable | obtainable" }
  - { aim: true, of: [player], takes: [goal], say: "reach | get to | find | walk (to | onto) | step (on | onto) | head (to | for) | leave (by | through) | take | escape (by | through)" }
  - { role: lead, takes: [goal], say: "^ reaching" }
  - { of: [goal], say: "(lead | advance | take <you> | go) (down | on)? to next <level_word> | (end | finish | complete | win) (<level_word> | game)" }
  - { aim: true, of: [player], asks: [has_goal], say: "win | escape | (advance | proceed | go | move on) (to next <level_word>)? $ | (finish | clear | complete | solve) (<level_word> | game) $" }
  - { of: [goal], asks: [item_count], say: "(only)? (open | unlock) (only)? <when> (<item> (collected | taken | gathered) | <you> (has | have)? (collect | gather | find | take)? <item>) | (stay)? (shut | closed | locked | sealed) until (<item> (collected | taken | gathered) | <you> (has | have)? (collect | gather)? <item>)" }
  - { of: [item], asks: [has_goal], say: "to (open | unlock | unseal) <goal> | before (leaving | <you> leave)" }
  - { asks: [has_goal, counters.switches_pressed], say: "<goal> (only)? (open | unlock) (only)? <when> (<switch> <covered> | <block> <on_target> <switch>)" }
  - asks: [has_goal, counters.switches_pressed]
    say: <when> (<switch> <covered> | <block> (sit | rest)? <on_target> <switch>) (,)? (<goal> (open | unlock) | <level_word> (solved | complete | cleared | won))
  - { asks: [has_goal, counters.switches_pressed], say: "<level_word> (solved | complete | cleared | won) <when> (<switch> <covered> | <block> (sit | rest)? <on_target> <switch>)" }
  - { asks: [counters.gates_open], say: "<when> (<switch> <covered> | <block> (sit | rest)? <on_target> <switch>) (,)? <door> open" }
  - { of: [switch], asks: [has_goal, counters.switches_pressed], say: "(to)? (open | unlock | unseal) <goal>" }

  # Solutions.
  - { asks: [solvable], say: "((each | every | all) <level_word>)? (guaranteed | proved | proven | verified | always)? (to)? (solvable | solved | beatable | winnable | completable | has solution) | no (unsolvable | impossible) <level_word>" }
  - { measure: fewest_moves, say: "(easiest | first | shortest | opening) <level_word> (take | need | require | solved in | solvable in) <moves>" }
  - { measure: most_moves, say: "(hardest | last | final | longest) <level_word> (take | need | require | solved in | solvable in) <moves>" }
  - { measure: fewest_moves, also: most_moves, say: "((each | every | all) <level_word>)? (take | need | require | solved in | solvable in) <moves> (to solve)? | <solution> (length)? (take | need | run | between)? <moves> (long)?" }
  - asks: [rising_moves]
    say: >-
      (get | grow | become) (gradually | progressively)? (harder | longer | trickier | more (difficult | challenging | complex)) (gradually | as <you> (go | progress) | than last)?
      | difficulty (ramp | increase | rise | grow) (up)? (gradually | as <you> (go | progress) | from <level_word> to <level_word>)?
      | (increasing | rising | gradual) (difficulty | complexity) | (increasingly | progressively) (difficult | hard | harder | challenging | complex)
      | (each | every) <level_word> (harder | longer) than (last | previous | 1 before)
  - { asks: [newbie_completion], say: "<newcomer> (able to)? (finish | beat | complete | win | solve) (it | game | <level_word>)? | beginner friendly" }

  # Undo and restart.
  - { asks: [can_undo], say: "(<you>)? (unlimited | infinite | full)? <undo> (system | button | key | feature | history)? (any number of)? (<a_move>)? (at any time | as (often | far) as <you> (like | want))?" }
  - { asks: [can_restart], say: "(<you>)? (instant | quick)? <restart> (button | key)? (current)? (<level_word>)? (at any time | <when> (<you>)? (get)? stuck)?" }
  - { checked_by: fair_difficulty, say: "(<you>)? never (get)? stuck (for good)? | no (dead end | softlock | soft lock)" }

  # Keys on the keyboard.
  - { binds: [left, right, up, down], say: "(<press>)? <keys> (to | for | :) <walking> | <keys> <walking> (<you>)? | (<you>)? <walking> (with | using | : | on) <keys>" }
  - { binds: [left, right, up, down], asks: [turn_based], say: "<keys> <walking> (<you>)? (1 <square> | #length) (at time)?" }
  - { binds: [undo], asks: [can_undo], say: "(<press>)? <keys> (to | for | :)? <undo> (<a_move>)? | (<you>)? <undo> (<a_move>)? (with | using | : | on | by <press>) (<press>)? <key_choice>" }
  - { binds: [restart], asks: [can_restart], say: "(<press>)? <keys> (to | for | :)? <restart> (current)? (<level_word>)? | (<you>)? <restart> (current)? (<level_word>)? (with | using | : | on | by <press>) (<press>)? <key_choice>" }

  # What every game of the kit has.
  - { given: pixel art, say: "pixel (art | graphics) (style | graphics | look)? | (8 | 16) bit (style | graphics | look | art)? | (art | visual) style | graphics | visuals | sprites | animation | animated | particles" }
  - given: a HUD with the level, the moves, the par, keys and items
    say: >-
      hud | (move | step | key | <item>) (counter | count) | par $
      | (hud | ui | screen | game)? (show | display | count | track) (number of | current)? (move | step | par | <level_word> (number | name)?) (count | counter | made | taken)? ((, | and | , and) (number of | current | <level_word>)? (move | step | par | key | <level_word> (number | name)?) (count | counter | held)?)? ((, | and | , and) (par | key | move))?
  - { given: synthesised sound and music, say: "(play)? (background | chiptune)? (sound (effect)? | sfx | audio | music | soundtrack | chime) ((for | on) (push | step | move | win) ((, | and) (push | step | move | win | door))? | <when> (<block> (pushed | (land | slide)? <on_target> <switch>) | <door> open | <level_word> solved))?" }
  - { given: a title and a win screen, say: "(show)? (win | victory | end | ending | results | title) (screen | card | message) (at end | after (last | final) <level_word>)? | controls hint" }
  - { given: "pause, on P or Esc", say: "(<press>)? ((p | esc | escape) (key)? (to | for)?)? pause (game)? ((with | on)? (p | esc | escape))? $" }
  - { given: "mute, on M", say: "(<press>)? (m (key)? (to | for)?)? mute (sound | music)? ((with | on)? m)? $" }
  - { given: "keyboard, touch and gamepad controls", say: "(play | playable | work)? (with | on | support)? (keyboard | touch (screen | control)? | touchscreen | <pad> | mobile | phone) (control | support | only)? | controls" }

  # What it cannot build.
  - { lacks: enemies, say: "enemy | monster | foe | guard | boss | skeleton | slime | ghost | combat | fight | attack" }
  - { lacks: deaths or hazards, say: "death | die | spike | trap | lava | laser | health | lives $ | damage" }
  - { lacks: other kinds of block or floor, say: "(heavy | sliding | sticky | magnetic | explosive) (block | crate | box) | (block | crate | box) type | (ice | icy | slippery) (floor | tile) | slide until | conveyor (belt)? | teleport | teleporter | portal | mirror | one way (door | tile) | crumbling (floor | tile)" }
  - { lacks: pulling, say: "pull (<block>)?" }
  - { lacks: colours that must match, say: "(coloured | colored | (colour | color) coded | matching (colour | color)) (key | door | switch | <block>) | (red | green | blue | yellow) (key | door)" }
  - { lacks: abilities or chests, say: "ability | power up | powerup | spell | bomb | chest" }
  - { lacks: a limit on moves or time, say: "(move | step | time) limit | limited (number of)? (move | step) | countdown | star rating" }
  - { lacks: hints, say: "hint (system | button) | hints $ | redo" }
