# The words of this genre, for the builtin doc reader. docs/vocabulary.md explains the format.
# Add a phrase only if every game of the kit makes it true, or a metric checks it.

rules:
  parts: level_count
  tile_sizes: [16, 32, 64, 8]
  needs:
    dash_distance: [dash]
    entities.patroller: [entities.enemy]
    entities.flyer: [entities.enemy]
    counters.stomps: [entities.enemy]
    counters.enemy_deaths: [entities.enemy]
    counters.spike_deaths: [entities.spike]
    counters.checkpoint_deaths: [entities.checkpoint]
  excludes:
    endless: [has_goal]
  totals:
    entities.enemy: [entities.patroller, entities.flyer]
  laws:
    - { metric: jump_height, times: 0.5, powers: { gravity: 1, jump_time: 2 }, since: height = gravity × time² / 2 }
  not_applicable_with:
    endless: [completable, collectibles_reachable, fair_difficulty]
  not_applicable_without:
    item_count: [collectibles_reachable]

terms:
  newcomer: (new | first time | novice | casual | inexperienced) player | beginner | newcomer | newbie | novice | first timer
  you: player | you | they | he | she | him | her | them | hero | character | <hero_look>
  hero_look: kid | boy | girl | fox | cat | robot | knight | ninja | frog | astronaut
  when: when | if | on | upon | after | once | whenever | as soon as | by
  level_word: level | stage | course | map | zone | chapter | trail
  touch: >-
    touch | hit | contact with | (walk | run | bump | crash) into | collide with | collision with
    | (land | step | fall) (on | onto) | (fall | drop) (in | into | down | through) | caught by | hit by
  stomp: stomp | squash | squish | flatten
  platform_moves: (move | slide | drift | shuttle | travel | glide) (<sideways>)?
  platform_crumbles: >-
    (crumble | collapse | break | fall | give way | disappear | vanish | drop) (away | apart)? (shortly | soon | moment)?
    (underfoot | (under | beneath) <you> (feet)? | <when> (<you>)? (step | stand | stood | land | touch) (on)? (them | it)?)?
  on_top: (jump | land | hop | bounce | stomp | drop) (on | onto) (top)?
  defeat: defeat | kill | beat | destroy | squash | squish | take out | remove | dispatch | get rid of | flatten | eliminate
  sideways: >-
    left (and | or | /)? right | right (and | or | /) left | back and forth | (from)? side to side | backwards and forwards | to and fro | sideways
    | horizontally | both ways
  ground: ground | floor | platform | ledge | path | route | terrain | surface
  checkpoint_place: >-
    (last | latest | recent | recently | nearest | previous)? (activated | touched | reached)? checkpoint ((that)? <you>? (touch | reach | pass | activate | hit))?
    | last one (<you> (touch | reach | pass | activate))?
  start_place: (start | beginning | entrance) (of <level_word>)? | <level_word> start | start (point | position) | spawn (point)?
  come_back: respawn | restart | return | reappear | resume | start (again | over) | (go | come | sent | put) back | try again | retry | continue
  send_back: (send | put | return | take | bring | reset | respawn | knock | throw) <you> (back)?
  after_death: <when> (<you>)? (die | death | dying | fail | fall | killed | hit) ,? | death | dying
  moving: run | move | walk | go | steer | movement
  walker: patrolling | walking | crawling | ground | marching | pacing | roaming
  winged: flying | airborne | aerial | hovering | winged | air
  foe: enemy | foe | monster | creature | critter | baddie | bad guy | mob | minion
  slab: platform | ledge | block | floor | bridge | tile
  run_speed: (constant)? (top | max | maximum)? (run | walk | move | movement | horizontal | ground | player) (speed | velocity) | (constant)? (top | max | maximum) speed
  jump_height: (max | maximum | peak | top | single)? jump (height | apex (height)? | peak) | height of (full | held | max | maximum)? jump | apex height
  jump_time: >-
    (jump)? time (to | until | till) (reach)? (jump)? (apex | peak | top | max height | height) (of jump)? | (jump)? (rise | apex | ascent) time
    | jump time to apex
  jump_distance: (max | maximum | running | horizontal)? jump (distance | length | range | reach | width) | (length | distance) of jump
  fall_speed: (max | maximum | top | terminal)? (fall | falling) (speed | velocity) (cap | limit)? | terminal (velocity | speed)
  coyote: coyote (time | window | frames | jump | period | grace)? (window)? | (ledge | edge) (grace | forgiveness | tolerance) (period | time | window)? | grace period
  buffer: (jump | input) (input)? buffer (time | window)? | buffered (jump | input) | buffer (window | time)
  # What stands between the name of a quantity and its value.
  equals: (at | to | equal | set (to | at) | cap (at | to) | limited to | last | measure | come to | stay | for)?
  leave_ledge: after (<you>)? (leave | (walk | run | step | fall) off) (ledge | edge | platform | ground)
  hud_entry: >-
    (number of | how many | current | elapsed | total)? (<item> | key | death | time | timer | level) (has | have)? (count | counter | collected | number | taken | elapsed | total)?
    (<you> (collect | has | have))?
  sound_event: (<you>)? (jump | land | pickup | (collect | pick up) (<item>)? | <item> (pickup)? | death | die | dying | win | stomp | dash | checkpoint)
  before_landing: before (<you>)? (land | landing | (touch | hit) (down | ground))

filler: solid floating static stationary
topics: hazard obstacle character

rule_cues: >-
  boss | (player | you | must | can) (fight | shoot | attack | defeat | slay | battle | swim | glide | fly | collect)
  | double jump | wall jump | checkpoint | <level_word> #number

kinds:
  place: {}
  game:
    is: [place]
    say: game | gameplay | prototype | demo | project | experience | adventure | world
  level:
    is: [place]
    asks: level_count
    say: (hand made | handmade | linear | continuous | scrolling)? <level_word>
  player:
    say: >-
      player (character)? | you | yourself | he | she | him | hero | heroine | protagonist | avatar | (playable)? character
    style: hero
    looks:
      kid: kid | boy | girl | child | explorer | adventurer | climber | runner | courier | miner | traveller | traveler | scout | wanderer | keeper
      fox: fox | fox cub | squirrel | dog! | puppy | wolf cub | raccoon | red panda
      cat: cat | kitten | kitty | rabbit! | bunny!
      robot: robot! | android! | droid! | bot!
      knight: knight! | squire | paladin | warrior!
      ninja: ninja! | thief | samurai!
      frog: frog! | toad! | gecko!
      astronaut: astronaut | cosmonaut | spaceman | spacewoman

  hazard:
    say: hazard | obstacle | trap | danger
  spike:
    is: [hazard]
    asks: entities.spike
    deaths: counters.spike_deaths
    say: (floor | ground | deadly | lethal)? (spike | thorn | bramble) (trap | strip | patch | bed | row)? | (strip | patch | bed | row) of (spike | thorn)
  pit:
    is: [hazard]
    asks: counters.pit_deaths
    deaths: counters.pit_deaths
    say: >-
      (bottomless | deadly | death | lethal)? (pit | chasm | abyss | pitfall | hole | void | ravine | crater) | falls | (a | long) fall
      | fall (off | out of | below) (bottom of)? (screen | world | map | <level_word> | edge)
  gap:
    is: [hazard]
    deaths: counters.pit_deaths
    say: gap
  enemy:
    is: [hazard]
    asks: entities.enemy
    deaths: counters.enemy_deaths
    say: <foe>
  patroller:
    is: [enemy]
    asks: entities.patroller
    deaths: counters.enemy_deaths
    say: patroller | walker | crawler | <walker> <foe> | guard! | guards
    style: enemy
    looks:
      slime: <walker>? (slime | blob | ooze | slug | snail)
      beetle: <walker>? (beetle | bug! | bugs | ant | spider | ladybug | scarab | insect | cockroach | caterpillar | turtle)
      robot: <walker>? (robots | bots | droids | sentries) | (<walker> | enemy | guard | security | patrol) (robot | bot) | robot (<foe> | guard)
      crab: <walker>? (crab | scorpion | lobster)
      skeleton: <walker>? (skeleton | zombie | mummy | goblin)
      mushroom: <walker>? (mushroom | toadstool | shroom | goomba)
      rat: <walker>? (rat | mice | rodent | hedgehog | mole)
  flyer:
    is: [enemy]
    asks: entities.flyer
    deaths: counters.enemy_deaths
    say: flyer | flier | <winged> (<foe> | ones)
    style: flyer
    looks:
      bat: <winged>? bat
      bird: <winged>? (bird | crow | raven | gull | seagull | owl | hawk | vulture | pigeon)
      bee: <winged>? (bee | wasp | hornet | moth | mosquito)
      ghost: <winged>? (ghost | spectre | specter | phantom | wraith)
      drone: <winged>? (drone | ufo) | <winged> robot
  chaser:
    is: [hazard]
    asks: entities.chaser
    say: chaser | (chasing | pursuing | advancing | rising) (hazard | wall | threat) | wall of (death | doom)
    style: chaser
    looks:
      lava: (rising | chasing | advancing | wall of | wave of | tide of) (lava | magma | fire | flame) | (lava | fire) (wall | wave)
      water: (rising | chasing | advancing | wall of) (water | tide | flood | sea) | flood! | tidal wave | tsunami
      shadow: (rising | chasing | advancing | creeping | wall of | wave of) (shadow | darkness | fog | storm) | shadow! (that | which)? (chase | pursue | follow) <you>
      avalanche: avalanche | wall of snow
      boulder: (rolling | chasing | giant) boulder | boulder!

  jump: {}
  pickup: {}
  item:
    is: [pickup]
    asks: item_count
    say: item | collectible | collectable | pickup | pick ups | treasure! | treasures | trinket | token
    style: item
    looks:
      coin: coin | ring | doubloon | medal | penny | nugget
      gem: gem | gemstone | jewel | crystal | diamond | ruby | emerald | sapphire | (crystal | gem | ice)? shard | relic
      star: star | starfish | snowflake | star (piece | fragment)
      firefly: firefly | glowworm | glow worm | lightning bug | wisp | spark | ember | butterfly
      fruit: >-
        (piece of)? fruit | apple | cherry | berry | banana | strawberry | oranges | peach | melon | acorn | nut | fish | honey | cheese | carrot
        | candies | sweets | cookie | donut | doughnut | seed | pumpkin
      heart: heart
      orb: (energy | light)? orb | pearl | bubble | marble | sphere | soul | (energy | power | fuel) (cell | core) | egg | shell | seashell
      feather: feather | leaf | petal | flower
      gear: gear | cog | bolt | screw | battery | spare part | microchip
  key:
    is: [pickup]
    asks: entities.key
    say: key | keycard | key card
  door:
    asks: entities.door
    say: (locked)? (door | gate) | lock!
  goal:
    asks: has_goal
    say: (<level_word>)? (exit | goal! | finish! (line)?) | end of <level_word> | <level_word> end
    style: goal
    looks:
      flag: (goal | finish | end | exit | victory | final | checkered)? (flag | flagpole | flag pole | banner)
      door: (exit | goal | end | final) (door | gate | doorway | hatch)
      portal: (exit | goal | end | final)? (portal! | gateway)
  checkpoint:
    asks: entities.checkpoint
    say: (mid level | midway)? (checkpoint | check point | respawn point) (flag)?

  platform:
    say: platform | ledge | ground! | terrain
  spring:
    is: [platform]
    asks: entities.spring
    say: spring | springboard | trampoline | (bounce | jump | spring | launch | bouncy) pad | bouncer | bouncy (platform | mushroom)
  one_way_platform:
    is: [platform]
    asks: entities.one_way_platform
    say: (one way | oneway | jump through | pass through | semi solid | semisolid | thin) <slab>
  moving_platform:
    is: [platform]
    asks: entities.moving_platform
    say: (moving | sliding | drifting | mobile) <slab> | lifts | elevator | platform (that | which)? <platform_moves>
  crumbling_platform:
    is: [platform]
    asks: entities.crumbling_platform
    say: >-
      (crumbling | crumbly | collapsing | falling | fragile | unstable | disappearing | vanishing | crumble) (platform | ledge | floor | bridge) | (crumbling | crumbly) (block | tile)
      | (platform | ledge) (that | which)? <platform_crumbles>

scenery:
  theme:
    forest: (pine)? (forest | wood! | woods | woodland | jungle | rainforest | grove | treetop) | forested
    meadow: meadow | grassland | field | (rolling)? hills | countryside | garden | farm | prairie | orchard | valley | plains
    cave: (crystal | underground)? (cave | cavern | mine! | mines | mineshaft | mine shaft | grotto | tunnel) | underground
    desert: desert | dune | canyon | pyramid | badlands | mesa | sandy
    snow: (snow | snowy | icy | frozen | ice | winter | wintry | arctic) (mountain | peak | land | tundra | slope)? | glacier | tundra | mountain
    volcano: volcano | volcanic | caldera
    castle: (haunted)? (castle | dungeon | fortress | palace | crypt | temple | ruins | citadel) (rampart | hall | corridor | wall)?
    city: (city)? (city | rooftop | town | street | skyline | skyscraper) | urban | cyberpunk
    space: (in | outer) space | space (station | theme | themed | setting) | (theme | setting) space | moon (base)? | spaceship | asteroid | (alien)? planet | sci fi
    ocean: ocean | sea | beach | coast | seaside | island | reef | harbour | harbor | docks | pier | shore | tropical
    sky: (sky | floating | cloud) (island | kingdom) | sky | clouds
    swamp: swamp | marsh | bog | bayou | sewer
    factory: (toy | robot)? factory | industrial | foundry | workshop | warehouse | laboratory | lab | clockwork | steampunk
    candy: candy (land | kingdom)? | candyland | sweet shop
  time:
    day: (by | during)? (day | daytime | daylight | noon | midday | morning | afternoon) (sky)? | sunlit
    dusk: (dusk | sunset | twilight | evening | dawn | sunrise | sundown) (sky)?
    night: (by)? (night | nighttime | night time | midnight | moonlight | moonlit | nocturnal | starry | starlit) (sky)? | after dark

entries:
  # Genre and shape.
  - thing: game
    genre: true
    say: >-
      (precision | arcade | action | mario (like | style))? (platformer | platforming | platform game | jump and run | jump n run) (game)?
      | side (scroller | scrolling) | sidescroller | sidescrolling
  - { thing: game, genre: true, asks: [endless], say: "(endless | infinite) (runner | platformer | run | mode)" }
  - { thing: game, genre: true, asks: [endless, vertical], say: "(endless | infinite) (climber | jumper | climb | tower)" }
  - { thing: game, genre: true, asks: [vertical], say: "vertical (climber | jumper) | (tower)? climbing (game | platformer) | tower climber" }
  - { given: a side view in 2D, say: "2 d | two dimensional | side (view | on) | (seen | viewed) from side | tile based | tilemap" }
  - { asks: [vertical], say: "vertical | vertically (scrolling)? | (from)? bottom to top" }
  - { thing: level, asks: [vertical], say: "tower | shaft | climb! $ | ascent" }
  - { aim: true, of: [player], asks: [vertical], say: "(climb | ascend | scale) (up | upward | upwards | higher)? (tower | shaft)? | (go | head | jump | work (your)? way) (upward | upwards)" }
  - { aim: true, of: [player], asks: [has_goal, vertical], say: "(climb | ascend | get | race | make it) to (top | summit) (of (tower | <level_word>))? | reach (top | summit) (of (tower | <level_word>))?" }
  - { of: [place], asks: [vertical], say: "(go | scroll | run | lead) (up | upward | upwards)" }
  - { denies: [vertical], say: "horizontal | horizontally scrolling | (scroll | run | go)? (from)? left to right | scroll (horizontally | sideways)" }
  - asks: [endless]
    say: >-
      endless | infinite | never ending | (go on | scroll | continue | run | last)? forever | never ends | no (end | ending | finish line) $
      | (as far | as high | as long) as (possible | <you> can) | until <you> die
  - { aim: true, of: [player], say: "survive | stay alive" }
  - { aim: true, of: [player], say: "keep (going | moving | running) | progress | advance | get (further | higher | around | across | past | through) $ | (reach | get (up)? to) (high | higher) (ledge | platform | place | ground | area) | (climb | go | get) higher" }
  - { of: [player], asks: [vertical], say: "(keep)? (climbing | jumping) (up | upward | upwards) (platform)? | keep climbing" }
  - { given: a generated level, say: "(procedurally | randomly)? generated | procedural (generation)?" }

  # Parts of the game.
  - { thing: level, say: "(level! | stage! | world! | zone! | chapter!) #number" }
  - { thing: level, part: 1, say: "(first | opening) <level_word>" }
  - { thing: level, part: 2, say: "second <level_word>" }
  - { thing: level, part: 3, say: "third <level_word>" }
  - { thing: level, part: 4, say: "fourth <level_word>" }
  - { thing: level, part: 5, say: "fifth <level_word>" }
  - { role: each_part, say: "(per | / | in each | in every | on each | on every | for each | for every) <level_word> | each $ | apiece" }
  - { thing: level, role: each_part, say: "(each | every) <level_word> | ^ each (one)? (is | has | contain)" }
  - { role: each_part, of: [level], takes: [any], say: "each (one)? (with | has | have | contain | hold)" }
  - { role: total, say: "(across | over | in) (all | whole) (<level_word> | game)" }
  - { of: [place], measure: level_length, say: "(length | width | size) <equals> #length" }
  - { thing: game, measure: level_length, say: "(game | it | world) #length (long | wide)" }
  - { of: [level], measure: level_length, say: "<equals> #length (long | wide | across | in length | in width | from (start | end) to (finish | end))?" }
  - { of: [place], measure: level_height, say: "height <equals> #length" }
  - { of: [level], measure: level_height, say: "#length (high | tall | in height) | (rise | climb) #length" }
  - { of: [place], measure: level_length, say: "(span | stretch | run | extend) (for)? #length" }
  - { thing: level, measure: level_length, say: "#length (long | wide)? (horizontal | forest | cave | mountain | desert | castle)? <level_word>" }
  - { thing: level, measure: level_height, asks: [vertical], say: "#length (high | tall)? (tower | shaft | climb) | (tower | shaft | climb) #length (high | tall)?" }
  - { of: [player], measure: level_height, asks: [vertical], say: "(climb | ascend) #length" }
  - of: [place, player]
    measure: completion_time
    say: >-
      (take | last) #time (to (finish | beat | complete | play | clear))? | #time (long | to (finish | beat | complete | play | clear) | of (play | gameplay))
      | (finished | beaten | beatable | completed | completable | cleared | (good | skilled | expert) player (finish | beat | complete | clear)) (it | game | <level_word>)? (in)? #time
      | (playtime | play time | completion time | duration | length) #time | (run | playthrough) (take | last) #time
  - measure: newbie_completion
    say: >-
      #share of (player | <newcomer>) (able to)? (finish | win | complete | beat | reach (exit | end | goal)) (it | game | <level_word>)?
      | (beginner | newbie | new player) (completion | win | success) (rate)? #share

  # Who and where.
  # The kit's looks stand in for things that no list names, and the spec says so.
  - { thing: item, look: [item, orb], say: "#plural" }
  - { thing: patroller, look: [enemy, beetle], say: "#plural (that | which)? patrol (<ground>)? (<sideways>)?" }
  - { of: [player], look: [hero, kid], say: "(play as | are | is) (a | an) #word" }
  - { aim: true, of: [any], asks: [has_goal], look: [goal, flag], say: "(reach | get to | (on | along) way to) the #word" }
  - { of: [place], takes: [any], say: "has | have | with | contain | include | feature | hold | offer | consist of | made (up)? of | full of | filled with | dotted with | littered with | add | place | put | use | need | expect | about | provide | support | allow | give | want | home to" }
  - { takes: [any], say: "there (is | are | will be | should be | must be) | including | such as" }
  - { of: [player], say: "has | have | with | given" }
  - { thing: player, say: "^ help (him | her | them) | ur | i" }
  - { thing: player, say: "(give | let | allow) (player | you | hero | character) (to)?" }
  - { thing: player, say: "(you | player)? (play as | take control of) (#name)? | (you | player) (control | guide | play | steer | are) #name | ^ (control | guide | help) #name | #name (is | ,) (a | an) | (you | player) (control | guide | play | steer) | ^ (control | guide | help) (a | an | the)" }
  - { of: [player], say: "(named | called) #name" }
  - { role: lead, takes: [player], say: "#name the" }
  - { thing: game, say: "^ this (is | game) | it" }
  - of: [any]
    say: >-
      (along | on) (way | route | path | trail) | (in | across | throughout | through | around | along | over | within) (the | this) (level! | stage! | game | world | map | course)
      | everywhere | here and there | throughout | spread (out)? | hidden (along | around | in | throughout) (route | way | path | <level_word>) | placed | located | appear (along | on | in | throughout) (way | route | path | <level_word>) | exist | await | present | available | (lie | sit | wait | stand)
  - { role: filler, say: "(set | take place) (deep | high)? | (set | take place)? (in | inside | at | on | through | across | along | among | under | during | deep in | high in | above) | theme | themed | setting | time of day | backdrop | environment | landscape | scenery | surface of | ^ (a | an)? (chase | precision)" }

  # Moving.
  - { of: [player], denies: [double_jump, wall_jump, dash], say: "no (other | special | extra) (move | ability)" }
  - { of: [player], asks: [can_run], say: "<moving> (<sideways> | (to)? left | (to)? right | around | forward)? | <sideways> (movement)?" }
  - { of: [player], then: jump, asks: [can_jump], say: "(single)? (jump | hop | leap) (around | up | once | between)?" }
  - { aim: true, of: [player], takes: [hazard, platform], asks: [can_jump], say: "(jump | hop | leap | vault) (over | across | past)" }
  - { aim: true, of: [player], takes: [platform], asks: [can_jump], say: "(jump | hop | leap) (on | onto | between | to | along | from | up to)" }
  - { of: [player], asks: [can_jump], say: "(jump | hop | leap) from (platform | ledge) to (platform | ledge)" }
  - { aim: true, of: [player], takes: [place, platform, gap, pit], say: "(run | race | travel | move | go | get | make (your)? way | journey)? (across | along) | cross | traverse | explore | navigate | clear" }
  - { aim: true, of: [player], takes: [place], say: "(run | race | travel | move | go | get | play | progress | work | make (your)? way | journey)? through | finish | complete | beat" }
  - { aim: true, of: [player], say: "explore | travel | journey | race | venture | wander | cross | (sneak | dart | bound | scamper | hurry | trek | roam) (over | across | through)? | make (your | their | his | her) way" }
  - { of: [player], takes: [platform], say: "ride | use | stand on | land on | bounce (on | off)" }
  - of: [player]
    genre: true
    asks: [double_jump]
    say: >-
      double jump (ability | move)? | doublejump | (one | 1)? (second | extra | additional | air | mid air | midair) jump (while)? (in (air | mid air | midair) | airborne)?
      | jump (twice | again | once more | a second time) (while)? (in (air | mid air | midair) | mid air | midair | airborne)?
      | jump (while)? (in (air | mid air | midair) | mid air | midair)
      | <press> jump (again | twice) (in (air | mid air | midair))? (to double jump | for (second | double) jump)?
  - { of: [player], denies: [double_jump], asks: [can_jump], say: "1 jump (only)? $ | (only | just) single jump | single jump only | (only jump | jump only) (once | (from | on | when on | while on) ground)" }
  - of: [player]
    genre: true
    asks: [wall_jump]
    say: >-
      wall (jump | kick) (ability | move)? | walljump | (jump | kick | leap | bounce | push | spring) (off | from | between) (of)? (wall | them)
      | wall slide | slide (down | on | along) wall
  - of: [player]
    asks: [dash]
    say: (air | mid air | midair | horizontal | forward)? dash (ability | move)? (with cooldown)? (once)? (forward | forwards | horizontally | in (air | mid air | midair) | on ground (and | or) in air)? | airdash
  - { of: [player], takes: [gap, pit, spike], asks: [dash], say: "dash (over | across)" }
  - { of: [player], asks: [dash], say: "(one | 1) (air)? dash per jump | (dash)? (recharge | reset | refill | refresh) <when> (<you>)? (land | landing | ground)" }
  - of: [player]
    asks: [variable_jump]
    say: >-
      variable (height)? jump (height)? | jump (height)? (variable | cut) | short hop | jump height (depend | vary) (on | with) how long (<you>)? (hold)? (jump)? (button | key)? (held)?
      | (hold | holding) (jump | space | it | button | key)? (button | key)? (down)? (longer)? (to | for | give | make <you> | let <you>)? (jump | go)? higher (jump)?
      | (release | let go of | tap) (jump | space | it | button | key)? (button | key)? (early)? (to | for | give | make)? ((shorter | lower | short | small | smaller | low) (jump | hop) | (cut | shorten) (jump | it) (short)? | jump (lower | shorter))
      | longer <you> hold (jump | button | key)? ,? higher <you> (jump | go)
  - { of: [player], denies: [variable_jump], say: "fixed (height)? jump (height)? | jump (height)? fixed | jump same height" }
  - { given: control in the air, say: "air (control | steering) | (steer | move | control) in (air | mid air | midair)" }
  - { given: gravity, say: "gravity (pull <you> down)? | physics | collision (detection)?" }

  # Feel.
  - { of: [jump], measure: jump_distance, say: "#length (far | long | across | wide | forward | horizontally) | (cover | span | distance | length) #length" }
  - { of: [jump], measure: jump_height, say: "#length (high | tall | up | vertically) | (to)? (max | maximum)? height #length | (reach | rise) #length" }
  - { of: [jump], measure: jump_time, say: "(after | in) #time" }
  - { of: [jump], asks: [variable_jump], say: "(with)? variable (height)?" }
  - { of: [jump], asks: [double_jump], say: "<press> (it)? (again | twice) (in (air | mid air | midair))? (to | for) double jump" }
  - { of: [player], measure: jump_time, say: "(it)? take #time to reach (apex | peak | top) of jump" }
  - { measure: run_speed, of: [player], say: "<run_speed> <equals> #speed | #speed <run_speed> | (<moving> (<sideways>)? | ^ speed | (and | , | with) speed) (at)? (top | max)? (speed)? <equals> #speed" }
  - { measure: jump_height, of: [player], then: jump, say: "<jump_height> <equals> #length (high)? | #length (high | tall)? (jump | <jump_height>) | (jump | leap) (reach | rise | peak at | go | clear | up)? (height)? #length (high | up | tall | in height | into air | off ground) | (jump | leap) (reach | rise | peak at | go up | up)? (height)? #length" }
  - { measure: jump_distance, of: [player], then: jump, say: "<jump_distance> <equals> #length | #length (<jump_distance> | long jump) | (running | full speed)? (jump | leap) (cover | span | carry (<you>)? | travel | cross) #length (gap)? | (running)? (jump | leap) (clear | go | reach | over | across)? #length (far | long | across | wide | forward | horizontally | (wide)? gap) | (running)? (jump | leap)? (clear | cross | over | across) gap #length (wide)?" }
  - { measure: jump_time, of: [player], say: "<jump_time> <equals> #time | #time (to | until) (reach)? (jump)? (apex | peak | top) (of jump)? | (jump)? ((reach | hit) (apex | peak | top | full height) (of jump)? | peak) (in | after) #time | jump take #time to (peak | reach (apex | peak | top | highest point | full height))" }
  - { measure: gravity, of: [player], say: "gravity (strength | acceleration)? <equals> #acceleration | #acceleration gravity" }
  - { measure: fall_speed, of: [player], say: "<fall_speed> <equals> #speed | #speed <fall_speed> | fall (at)? (cap at)? #speed" }
  - { measure: coyote_time, of: [player], genre: true, say: "<coyote> <equals> #time (<leave_ledge>)? | #time <coyote> (<leave_ledge>)? | jump (work | allowed | count)? (for)? #time <leave_ledge>" }
  - { measure: jump_buffer, of: [player], say: "(<buffer> | buffer) <equals> #time (<before_landing>)? | #time (<buffer> | buffer) | (jump (press | input)? (buffered | remembered) | buffer jump (press | input)?) (for)? #time (<before_landing>)? | (press jump | jump (press)?) #time <before_landing> (count | work | register | fire | remembered)?" }
  - { measure: dash_distance, of: [player], asks: [dash], say: "(air)? dash (distance | length | range | cover | travel | go | (carry | move) (<you>)?)? <equals> #length (long | far | forward | horizontally)? | #length (long)? (air)? dash (distance)?" }
  - { measure: input_delay, say: "input (delay | lag | latency) <equals> #time | (control | input) respond (in)? #time" }
  - { of: [player], genre: true, asks: [coyote_time], say: "<coyote> | jump (just | briefly | shortly | for moment)? <leave_ledge>" }
  - { of: [player], asks: [jump_buffer], say: "<buffer> | jump (press | input)? buffered | (press jump | jump press) (just | shortly)? <before_landing> (count | work | register)" }

  # Keys.
  - { binds: [left, right], asks: [can_run], of: [player], say: "(<press>)? <keys> (to | for | :) (<moving> (<sideways>)? | <sideways>) | <keys> <moving> (<you>)? (<sideways>)? | (<moving> (<sideways>)? | <sideways>) (with | using | : | on | by <press>) (<press>)? <keys>" }
  - { binds: [left], of: [player], say: "(<press>)? <key_choice> (to | for | :) (<moving>)? left | <key_choice> <moving> (<you>)? left | (<moving>)? left (with | using | :) <key_choice>" }
  - { binds: [right], of: [player], say: "(<press>)? <key_choice> (to | for | :) (<moving>)? right | <key_choice> <moving> (<you>)? right | (<moving>)? right (with | using | :) <key_choice>" }
  - { binds: [jump], asks: [can_jump], of: [player], say: "(<press>)? <keys> ((to | for | : | make <you>) jump | jumps | is jump) | jump (key | button)? (with | using | : | on | is | by <press> | bound to) (<press>)? <key_choice>" }
  - { binds: [jump], asks: [double_jump], of: [player], say: "(<press>)? <key_choice> (again | twice) (in (air | mid air | midair))? (to | for | :) double jump | double jump (with | : | by) (<press>)? <key_choice> (again | twice)? (in (air | mid air | midair))?" }
  - { binds: [dash], asks: [dash], of: [player], say: "(<press>)? <keys> ((to | for | :) dash | dashes | is dash) | dash (key | button)? (with | using | : | on | is | by <press> | bound to) (<press>)? <key_choice>" }
  - { asks: [key.left.ArrowLeft, key.right.ArrowRight], say: "(with | use)? (arrow | cursor) keys $" }
  - { asks: [key.left.ArrowLeft, key.right.ArrowRight, key.jump.Space], say: "(arrow | cursor) (keys)? (and | + | ,) (space | spacebar) (bar)? ." }

  # Collecting.
  - { checked_by: collectibles_reachable, say: "possible to (collect | reach | get) (<item> | everything)" }
  - { checked_by: completable, say: "(jump | gap) (possible | makeable | clearable) | no impossible (jump | gap)" }
  - { given: no score on show unless it is endless, say: "no (score | scoring | points)" }
  - { given: items that need not be collected, say: "(<you>)? not (have | need) to (collect | get | find | grab | pick up) (them | <item>) (to (win | finish))? | (collecting | picking (them)? up) (them | <item>)? optional" }
  - { aim: true, of: [player], takes: [pickup], say: "collect | gather | grab | pick up | find | catch | get | take | snag | hunt for | look for | search for | recover | scoop up" }
  - { of: [pickup], say: "to (collect | gather | grab | pick up | find | catch) | collected | picked up | pick up | (vanish | disappear) (<when> (<you>)? (collect | touch | pick up | pickup | contact) (them)?)? | (float | hover | spin | bob | sparkle | glow | hang) (in air | (above | over) (platform | ground | gap | pit))? | (wait)? to be collected | (hidden)? on (high | higher)? (platform | ledge)" }
  - { of: [item], say: "optional | (not | none (of them)?) (required | needed | mandatory | necessary) (to (win | finish | complete) (game | <level_word>)?)? | (line | mark) (way | path | route)" }
  - { of: [item], checked_by: collectibles_reachable, say: "reachable | collectable $ | obtainable" }
  - { of: [any], takes: [goal], say: "(on | along) way to | before | en route to" }
  - { of: [item], asks: [counters.score], say: "(add to | increase | raise | count towards) score | (for | give | award | worth) (bonus | extra)? (points | score)" }

  # Keys and doors.
  - { of: [key], say: "(earlier | somewhere | nearby) (in <level_word>)? | before (door | gate)" }
  - { of: [key], takes: [door], say: "(to | needed to | before <you>)? (open | unlock)" }
  - { of: [player], takes: [door], asks: [entities.key], say: "open | unlock | (pass | go) through" }
  - { of: [door], takes: [key], say: "need | require | (only)? (open | unlock) (only)? (with | by) | (stay)? (locked | shut | closed) until <you> (find | collect | has | have | get)" }
  - { of: [door], say: "block (way | path | route) | locked" }
  - { of: [door], takes: [goal], say: "(block | bar) (way to)? | guard | before | in front of" }

  # Winning.
  - { denies: [trivial_win], say: "not (winnable | won | beaten | beatable | win) by (holding (right | one (key | button)) | idling | doing nothing)" }
  - { asks: [deterministic], say: "deterministic" }
  - { of: [player], takes: [goal], say: "(before | and then) (reach | head to | head for | touch)" }
  - { given: a start at the near end, say: "(<you>)? (start | begin | spawn) (on | at | from) (far)? (left (side | edge | end)? | bottom | start | beginning) (of (<level_word> | tower))?" }
  - { of: [goal], say: "on (far)? right (side | edge | end)? (of <level_word>)?" }
  - { aim: true, of: [player], takes: [goal], say: "reach | get to | (run | race | head | go | make it | make (your)? way | travel) (to | for | towards | toward) | touch | find | arrive at | enter | cross | (escape | leave | exit) (through | to | by | via) | (get | go | run | travel) from (start | left (edge | side | end)?) (of <level_word>)? to | to" }
  - { aim: true, of: [player], takes: [goal], asks: [vertical], say: "(climb | ascend) (up)? to" }
  - { of: [player], takes: [goal], say: "(win | (finish | complete | clear | beat) (it | game | <level_word>)?) <when> (<you>)? (reach | touch | get to | enter)" }
  - { of: [place], takes: [goal], say: "(end | finish | won | complete | over) (at | with | in | <when> (<you>)? (reach | touch | get to | enter))" }
  - { aim: true, of: [player], asks: [has_goal], say: "(reach | get to | make it to | run to | (get | go | run | race) from start to) (finish (line)? | end | other side | far (end | side | right)) (of <level_word>)? (to win)? | (finish | complete | beat | clear) (game | it) | ^ (win | to win)" }
  - { of: [place], asks: [has_goal], look: [goal, door], say: "(end | finish) (at | with) (door | gate)" }
  - { thing: goal, look: [goal, door], say: "door (at (end | top) (of <level_word>)?)" }
  - { aim: true, of: [any], asks: [has_goal], look: [goal, door], say: "(reach | get to | (on | along) way to) (door | gate) (to (win | finish))?" }
  - of: [goal]
    say: >-
      (to | and <you> | , <you>)? (win | finish | complete | end | clear | beat) (it | game | <level_word> | run)? | to escape
      | (at | mark | wait at | stand at) (far)? (end | right | finish) (of <level_word>)?
  - { of: [goal], asks: [vertical], say: "(at | on) (top | summit) (of (tower | <level_word>))?" }
  - { of: [goal], say: "(lead | take <you> | go | advance | move on | to (advance | go | move on | proceed)) to next (<level_word> | one) | (load | start) next (<level_word> | one)" }
  - { role: filler, say: "(goal | aim | objective | object | task | job | point) (of game)? (is to | : to) | ^ (goal | objective) :" }
  - { of: [place], asks: [has_goal], say: "(completable | beatable | winnable) (without collect (<item> | everything))? | possible to (finish | complete | beat | win) (game | <level_word>)? | (can | must) be (finished | completed | won | beaten)" }
  - { of: [level], say: "played in (order | sequence) | one after (another | other) | in (a)? row | in (order | sequence)" }

  # Dying.
  - { asks: [counters.deaths], say: "1 (mistake | hit | touch | slip) (end (run | game) | and (run | game | it) over)" }
  - { denies: [counters.spike_deaths, counters.pit_deaths, counters.enemy_deaths], say: "nothing (hurt | kill | harm) <you> | no (way to (die | lose) | death | hazard | danger) $" }
  - { of: [player], deadly: true, takes: [hazard], say: "^ (death | dies | die | lose (condition)? | fail (state | condition)? | failure) : (<touch>)?" }
  - { asks: [counters.pit_deaths], say: "^ (death | lose (condition)? | failure) : fall (off | out of | below) (bottom of)? (screen | world | map | <level_word>)" }
  - { checked_by: collision_integrity, say: "(<you>)? (not | never | no) (fall | clip | pass | walk | get stuck) (through | in | into) (floor | ground | wall) ((or | and) (floor | ground | wall))?" }
  - { of: [hazard], say: "from (side | below | front) ((or | and) (from)? (side | below))? | on (its | their)? side" }
  - { role: lead, takes: [hazard], say: "(<when>)? (<you>)? <touch>" }
  - of: [hazard]
    deadly: true
    say: >-
      (kill | hurt | harm | defeat | destroy) (<you>)? (<when> (contact | touch) | in 1 (hit | touch) | outright)? | (and)? <you> (die | dead | lose)
      | (instant)? (deadly | lethal | fatal) (on contact | to touch)? | (mean | cause | result in)? (instant)? death (on (contact | touch))?
  - { of: [hazard], deadly: true, say: "end (run | game) | (mean)? game over | (run | game) (ends | over)" }
  - { of: [hazard], deadly: true, asks: [counters.checkpoint_deaths], say: "<send_back> (to | at) <checkpoint_place> | (and)? <you> (die (and | ,))? <come_back> (at | from | to) <checkpoint_place> | kill <you> (and | ,) (respawn (them)? | <send_back>) (at | to) <checkpoint_place>" }
  - { of: [hazard], deadly: true, denies: [entities.checkpoint], say: "<send_back> (to | at) <start_place> | (restart | reset) <level_word>" }
  - { of: [player], deadly: true, takes: [hazard], say: "(die | killed | lose) (on | from | to | in | by | <when> (<you>)? <touch>)" }
  - { of: [place], deadly: true, takes: [hazard], say: "(end | over) <when> (<you>)? <touch>" }
  - { asks: [counters.pit_deaths], say: "(<when> <you>)? fall (off | out of | below) (bottom of)? (screen | world | map | <level_word> | bottom | edge)? ,? (kill (<you>)? | (and)? <you> die | fatal | deadly | (mean)? death | end (run | game)) | (run | game) (end | over) <when> <you> fall | falling (kill (<you>)? | fatal | deadly | end (run | game)) | (<you>)? die <when> (<you>)? fall (off (screen | world | map | <level_word>))?" }
  - { of: [player], then: checkpoint, asks: [counters.checkpoint_deaths], say: "(<after_death>)? <come_back> (at | from | to) <checkpoint_place> (<after_death>)?" }
  - { of: [any], then: checkpoint, asks: [counters.checkpoint_deaths], say: "(<after_death>)? <you> <come_back> (at | from | to) <checkpoint_place> (<after_death>)? | <after_death> <send_back> (to | at) <checkpoint_place>" }
  - { of: [checkpoint], asks: [counters.checkpoint_deaths], say: "(save | record | mark | keep) (<you>)? (progress | position | place | spot) | (set | become | act as | move | update) (new)? (respawn | spawn) (point | position | location) | (where)? <you> respawn (there)?" }
  - { denies: [entities.checkpoint], of: [any], say: "(<after_death>)? (<you>)? <come_back> (at | from | to) <start_place> (<after_death>)? $ | <after_death> (<send_back> (to | at) <start_place> | (<you>)? (restart | reset) <level_word>)" }
  - { given: "one-hit deaths, and as many tries as it takes", say: "(one | 1 | single) (hit | touch) (kill (<you>)? | death | and <you> (die | dead)) | (<you>)? die in (one | 1) hit | (unlimited | infinite | endless) (lives | retries | tries | attempts | respawns) | (instant | quick | fast) (respawn | retry | restart)" }
  - { of: [player], given: "one-hit deaths, and as many tries as it takes", say: "(respawn | retry | try again) (<after_death>)? | <after_death> (<you>)? (respawn | retry | try again)" }
  - { aim: true, of: [player], takes: [hazard], say: "avoid | dodge | evade | beware (of)? | watch (out)? for | look out for | mind | (get | slip) past | steer clear of | (stay | keep) (away from | clear of) | survive | (do)? (not | never) <touch> | without <touch> | face | encounter" }
  - { of: [player], asks: [counters.pit_deaths], say: "without fall $" }
  - { of: [hazard], say: "to (avoid | dodge | jump (over)? | cross | clear) | avoided | jumped (over | across) | crossed | (block | guard) (way | path | route | corridor | <level_word>) | (do)? not (fall in | touch) $ | in way" }
  - { of: [spike], say: "(on | line | cover) (ground | floor)" }
  - { of: [player], takes: [checkpoint], say: "touch | reach | activate | pass" }
  - { of: [checkpoint], say: "(halfway | half way | midway | (in | near | at) middle) (through | along | of)? (<level_word>)? | (divide | split) (<level_word> | it) (into (halves | thirds | quarters | sections | parts) | in half)? | spaced (out)? | (activate | light up) <when> (<you>)? (touch | contact | pass | reach) (them)?" }

  # Enemies.
  - { of: [player], asks: [counters.stomps], say: "<defeat> (<patroller> | <flyer>) by (<on_top> | stomp (on)?) (them | it | head)" }
  - { of: [patroller, enemy!], asks: [entities.patroller], say: "(patrol | walk | pace | crawl | march | roam | wander | scuttle | move | shuffle | slide | go) (<sideways>)? ((on | along | across)? <ground>)? (<sideways>)? | on (ground | foot) | (turn (around | back)? | reverse (direction)?) (at | <when> (they)? (hit | reach)) (edge | wall | ledge) ((and | or) (hit | reach)? (edge | wall | ledge))?" }
  - { of: [flyer, enemy!], asks: [entities.flyer], say: "(fly | flies | hover | flutter | float | drift | buzz | bob | flap) (<sideways> | around | about | overhead | (in | through) air | up and down | in (sine)? wave (pattern)?)? | (patrol | in) (air | sky) | overhead" }
  - { of: [flyer], say: "(patrol | move) (<sideways>)? | (between | above | among) platform | (across | over | above) (path | route | way)" }
  - { of: [flyer], takes: [gap, pit], say: "(fly | hover | flutter | patrol)? (over | above)" }
  - of: [enemy]
    asks: [counters.stomps]
    say: >-
      (stomped | squashed | squished | stompable | flattened | jumped on) (on | flat | from above)? | to <stomp> (on)? | unless (stomped | jumped on) (from above)?
      | (defeated | killed | beaten | destroyed | die | squashed) <when> (<you>)? (<on_top> | stomp) (them | it | head | top)? | (defeated | killed) (from above | with stomp)
  - { of: [player], takes: [enemy], asks: [counters.stomps], say: "<stomp> (on)? | <on_top> (head of)?" }
  - { of: [player], asks: [counters.stomps], say: "stomp | stomp (attack | move) | (<stomp> | <on_top> them) <defeat> (them | it) | bounce off (<foe> | them) <when> (<on_top> | stomp) them | <defeat> (<foe> | them) <when> (<on_top> | stomp (on)?) (them | it | head)" }
  - { of: [enemy], asks: [counters.stomps], say: "(head)? to <defeat> (them | it) | (head)? (<defeat> (them | it)) | from above" }
  - { thing: enemy, asks: [counters.stomps], say: "stompable <foe>" }
  - { of: [enemy], denies: [counters.stomps], say: "invincible | invulnerable | unkillable | not (killed | defeated)" }

  # The chaser.
  - given: a chaser that kills what it catches, when it has one
    say: >-
      (<when>)? (it | lava | water | <chaser>) (catch | reach | touch) (up)? (with | to)? (<you>)? ,? (<you> (die | lose | dead) | (run | game) (end | over))
      | ((run | game) (end | over) | <you> (die | lose)) <when> (it | lava | water | <chaser>) (catch | reach | touch) (up)? (with | to)? (<you>)?
  - of: [chaser]
    say: >-
      (chase | pursue | follow | hunt) (<you>)? (from (behind | below | left))? (up | upward | upwards)? | (close | creep) in (from (behind | below | left))?
      | (advance | roll | sweep | come | move) (in)? (from (behind | below | left) | after <you> | behind <you>)? | from (behind | left) | behind <you>
  - { of: [chaser], asks: [vertical], say: "(force | push | drive) <you> (up | upward | upwards | to climb) | (rise | climb) (up)? (from (below | bottom) | (behind | below | beneath) <you>)? | from below" }
  - { thing: chaser, look: [chaser, lava], asks: [vertical], say: "(lava | magma) (that | which)? (keep)? rise (from (below | bottom (of screen)?) | (behind | below | beneath) <you>)?" }
  - { thing: chaser, look: [chaser, water], asks: [vertical], say: "water (level)? (that | which)? (keep)? rise (from (below | bottom) | (behind | below | beneath) <you>)?" }
  - { thing: chaser, look: [chaser, lava], say: "(lava | magma) (that | which)? (chase | pursue | follow) <you>" }
  - { aim: true, of: [player], takes: [chaser], say: "outrun | escape (from)? | flee (from)? | run (away)? from | (stay | keep) ahead of | not (get)? caught by | chased by | pursued by" }

  # Platforms.
  - { of: [moving_platform], say: "<platform_moves>" }
  - { of: [moving_platform], say: "(carry | ferry) <you> (along | across)? | to ride" }
  - { of: [moving_platform, crumbling_platform, one_way_platform, platform!], takes: [gap, pit], say: "(cross | span | bridge | over | across) (last | final | first)? | (carry | ferry | take) <you> (over | across) | to (cross | get (over | across))" }
  - { of: [crumbling_platform], say: "<platform_crumbles>" }
  - { of: [crumbling_platform], say: "(come | grow) back (later | after (moment | while))? | (reappear | respawn | regrow | return) (later | after (moment | while))?" }
  - { of: [one_way_platform, platform!], asks: [entities.one_way_platform], say: "(<you>)? (jump | pass) (up)? through (them)? (from (below | underneath | beneath))? | let <you> (jump | pass) (up)? through (them)? (from (below | underneath | beneath))? | one way" }
  - { of: [spring], say: "give (<you>)? (boost | lift) | (launch | bounce | throw | send | boost) <you> (up)? (to | onto) (high | higher) (ledge | platform | place | ground | area) | (launch | bounce | fling | throw | send | boost | propel | shoot) <you> (high | higher)? (up | upward | upwards | into air | skyward)? | (to | help <you> | let <you>) (reach | get (up)? to) (high | higher) (ledge | platform | place | ground | area)" }
  - { of: [platform], say: "to (jump | land | stand) (on | between | across)" }

  # What every game of the kit has.
  - given: obstacles that get harder along the way
    say: >-
      (get | grow | become) (gradually | progressively)? (harder | more (difficult | challenging) | trickier) (gradually | over time | as <you> (go | progress) | (towards | toward) end | than last)?
      | difficulty (ramp | increase | rise | grow | build) (up)? (gradually | over time | as <you> (go | progress) | (towards | toward) end)?
      | (increasing | rising | gradual) difficulty | difficulty (curve | ramp) | start easy | (increasingly | progressively) (difficult | hard | harder | challenging)
  - asks: [newbie_completion]
    say: >-
      (<newcomer>) (able to)? (finish | beat | complete | win | clear) (it | game | <level_word>)? (on first (try | attempt))? | (beginner | kid | family) friendly
      | (easy | suitable | beatable | completable | finishable) (enough)? (for | by) (<newcomer> | kids | children) (to (finish | beat | complete))?
  - { given: pixel art, say: "pixel (art | graphics) (style | graphics | look)? | pixelated | (8 | 16) bit (style | graphics | look | art)? | (art | visual) style | (colour | color)? palette | colours | colors | graphics | visuals | sprites | art | look | style" }
  - { given: a parallax background, say: "(layered)? parallax (scrolling)? (background | layer | backdrop)? | (scrolling | layered)? background" }
  - { given: particles, say: "(burst | puff | shower)? (dust | sparkle)? particle (effect)? (<when> (<you>)? (land | jump | pickup | death | die) ((and | or) (land | jump | pickup | death))?)? | (puff of)? dust (puff | cloud)? (<when> (<you>)? (land | jump) ((and | or) (land | jump))?)? | sparkles" }
  - { given: animation, say: "squash (and | /)? stretch (<when> (jump | land) (and (jump | land))?)? | ((run | jump | idle) ((and | , | /) (run | jump))?)? animation | animated | dash trail | sprite" }
  - { given: screen shake, say: "(screen | camera) shake (<when> (<you>)? (death | die))? | screenshake" }
  - { given: a camera that follows and looks ahead, say: "(scrolling | following | follow)? camera (that | which)? ((follow | track | scroll with) (<you>)?)? ((with | and | ,)? (look ahead | lookahead))? | (look ahead | lookahead) (in direction (of (movement | travel))?)? | camera (centre | center | stay | keep) (on)? <you> (centred | centered | in view)? | (screen | view) (scroll with | follow) <you> | scrolling" }
  - given: a HUD with items, keys, level, time and deaths
    say: >-
      hud | heads up display | (on screen)? (<item> | key | death | <level_word>) (counter | tally) (on screen | (in | at) (top)? (left)? (corner | top) (of screen)?)? | (on screen | run | speedrun)? timer ((show | count | track) (up | how long (run | <you>) (has)? take | (elapsed)? time))? $
      | (hud | ui | screen | counter | game)? (show | display | track) (<hud_entry>) ((, | and | , and) <hud_entry>)? ((, | and | , and) <hud_entry>)? ((, | and | , and) <hud_entry>)? ((on | in | at) (top of)? (screen | hud | corner))?
      | hud (with)? <hud_entry> ((, | and | , and) <hud_entry>)? ((, | and | , and) <hud_entry>)? ((, | and | , and) <hud_entry>)?
      | <hud_entry> (shown | displayed) (on | in) (screen | hud)
  - { asks: [counters.score], say: "score (counter)? | scoring" }
  - { asks: [counters.score, endless], say: "score (based on | equal | count | measure | grow with | increase with | go up with)? (distance | height) (travelled | traveled | run | climbed | reached | covered)? | score (go up | increase | rise | grow) (further | farther | higher | longer) <you> (get | go | run | climb | survive) | score (highest point | how (far | high) <you> (get | go | run | climb)) (reached)? | (high | best) score (kept | saved | shown | displayed | remembered)?" }
  - { given: synthesised sound and music, say: "(play | make)? (synthesised | synthesized | synth | chiptune | background | generated)? (sound (effect)? | sfx | audio | music | soundtrack | chiptune | beep | bleep | chime | jingle) ((for | on | <when>) <sound_event> ((, | and | , and | or) <sound_event>)? ((, | and | , and | or) <sound_event>)? ((, | and | , and | or) <sound_event>)?)?" }
  - { given: a win screen, say: "(show | display)? (win | victory | end | ending | results | completion | congratulations | you win | <level_word> (complete | clear)) (screen | message) (appear | show)? (at end | <when> (<you> | <level_word> | game)? (win | finish | complete | won | reach (goal | exit | flag | end)))? ((with | show) (stats | <hud_entry> ((, | and) <hud_entry>)? ((and | , and) <hud_entry>)?))?" }
  - { asks: [endless], say: "game over screen" }
  - { given: a title card, say: "((start | begin | open) (with | on))? (title | start | splash) (card | screen) | controls hint" }
  - { given: "pause, on P or Esc", say: "(<press>)? ((p | esc | escape) ((/ | or) (p | esc | escape))? (key)? (to | for)?)? (pause | pausing) (game | button | screen | key)? ((with | on | using)? (p | esc | escape) ((/ | or) (p | esc | escape))?)? $" }
  - { given: "restart, on R", say: "(<press>)? (r (key)? (to | for)?)? (restart | play again | try again | retry) (game | key)? ((with | on | using)? r)? (at any time)? $" }
  - { given: "mute, on M", say: "(<press>)? (m (key)? (to | for)?)? (mute | toggle (sound | music | audio)) (sound | music | audio | key)? ((with | on | using)? m)? $" }
  - given: keyboard, touch and gamepad controls
    say: >-
      (play | playable | work | controlled)? (with | on | by | support)? (keyboard | touch (screen | control | button | input | support) | touchscreen | on screen (button | control) | <pad> | mobile | phone | tablet) (control | input | support | work)?
      | touch $ | keyboard only | controls | handling | (<moving> | jump | dash) (left | right)? (gamepad | controller) (<pad> (left | right)? ((/ | or) <pad>)? | a | x | b) (button)? | a button

  # What it cannot build.
  - { lacks: a boss, say: "(final | mini | end)? boss (fight | battle | encounter)? | miniboss | dragon" }
  - lacks: weapons or attacks
    say: >-
      weapon | sword | gun | blaster | pistol | bow! | axe | dagger | whip | hammer | boomerang | bomb | grenade | ammo | bullet | projectile
      | fireball | missile | laser | turret | cannon | archer | sniper | gunner | shoot | throw | attack | melee | combat | combo | punch | slash | fight | wield | spell | fire (at | arrows)
  - { lacks: health or lives, say: "health (bar | point | pickup | meter)? | hp | hit point | #number lives | lives $ | (with | have | has) lives | (extra | lose | cost) life | life (bar | meter) | damage | heal | shield | armour | armor | knockback | invincibility | (has | have | with | start with) #number heart | lose heart | stamina" }
  - { lacks: power-ups, say: "power up | powerup | potion | speed boost | magnet | unlockable | unlock (ability | double jump | dash | wall jump)" }
  - { lacks: a time limit, say: "time limit | countdown | (time | timer | clock) run out | against clock | time attack | (timed | time) (gate | door | trial) | best time" }
  - lacks: other ways to move
    say: >-
      swim | underwater | glide | jetpack | jet pack | grapple | grappling (hook)? | swing | rope | ladder | vine | zipline | crouch | duck | crawl
      | roll! | slide! $ | ground pound | triple jump | wall (climb | run | cling | grab) | climb wall | cling (to wall)? | ledge grab | teleport | teleporter
      | sprint (button | key) | to sprint | (8 | eight) (way | directional) | directional dash | drop (down)? through | auto (run | runner) | run automatically | rewind | hover
  - { lacks: changing gravity, say: "gravity (flip | switch | reversal | zone) | (flip | reverse | invert | switch) gravity | (zero | anti) gravity" }
  - lacks: other terrain or traps
    say: >-
      slope | conveyor (belt)? | wind (current | gust)? | (ice | icy | slippery) (physics | floor | platform | surface | patch) | quicksand | saw | sawblade | buzzsaw | crusher
      | (moving | falling | retracting | ceiling | hidden) spike | (lava | acid | water) (pool | pit | lake) | lava | pool of (lava | acid | water) | (rotating | swinging | invisible) platform
      | (breakable | destructible | pushable | question) (block | wall | brick | crate) | crate | lever | switch | pressure plate | falling (rock | icicle)
  - { lacks: secrets, say: "secret (area | room | passage | level | exit)? | hidden (area | room | passage | path) | (treasure)? chest | branching (path | route) | bonus <level_word>" }
  - { lacks: keys of several colours, say: "(red | green | blue | yellow | coloured | colored | (colour | color) coded) (key | door)" }
  - { lacks: enemies that hunt the player, of: [enemy], say: "(chase | pursue | follow | hunt | charge at | home in on | dive at | swoop at) <you>" }
  - lacks: an exit that waits for the items
    say: >-
      (exit | goal | door | portal | flag | gate) (open | unlock | appear | activate) (<when> | until) | (exit | goal | portal) (locked | closed | shut)
      | (collect | gather | find | grab | <defeat> | <stomp>) (all | every) (#number)? (<item> | <foe>)? (to | before (<you>)?) (reach | exit | leave | open | finish | win | escape)
      | (collect | gather | find | grab) (them | #number)? (<item>)? to (win | survive | (open | unlock | activate) (exit | goal | portal | door | gate) | finish | complete | beat | advance)
      | win <when> (<you>)? (collect | gather | find)
