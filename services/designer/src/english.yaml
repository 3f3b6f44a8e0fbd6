# The words that docs of every genre share. A vocabulary.yaml adds to these, and wins ties.

terms:
  colour: >-
    red | green | blue | yellow | purple | pink | white | black | grey | gray | brown | silver | gold | golden
    | bronze | coloured | colored | matching
  keycap: "#key (#key)? (key | bar | button)?"
  keys: <keycap> ((/ | or | and | ,)? <keycap>)? ((/ | or | and | ,)? <keycap>)? ((/ | or | and | , | , or)? <keycap>)?
  # After its action a list of keys must not run on into the next binding: "jump with Space and X to dash".
  key_choice: >-
    <keycap> ((/ | or | , or | : or) <keycap>)? ((/ | or | , or) <keycap>)? | <keycap> , <keycap> (, <keycap>)? (,? or <keycap> | .)
  press: press | hold | tap | use | hit | push
  pad: gamepad | game pad | controller | joystick | joypad | d pad | dpad | (left | analog | analogue) stick | stick

filler: >-
  a an the is are am be been being there here can could should shall must will would may do does did of its his
  her their your our my own this these those all any every each both also too as well just simply basically
  really very quite fairly pretty rather slightly somewhat mostly still even again instantly immediately directly straight able yes true allowed enabled included required supported please ok okay
  various assorted such plenty lots lot many some full entire whole itself themselves
  typical usual ordinary regular normal standard basic plain main core primary default overall actual
  currently roughly bit perform getting definitely purely pls plz thanks most few evenly exactly properly correctly him me course etc e g i we us let lets ideally generally usually freely safely carefully

taste: >-
  simple small short tiny little mini micro compact quick fast brisk snappy tight responsive precise smooth crisp
  fluid nimble agile swift speedy slow gentle calm cosy cozy relaxed relaxing chill casual peaceful quiet cute adorable
  charming cheerful cheery happy friendly playful whimsical fun enjoyable satisfying juicy polished nice good great
  lovely beautiful pretty colourful colorful bright vivid vibrant warm cool cold soft muted pastel dim gloomy moody
  eerie spooky creepy mysterious magical enchanted ancient old forgotten abandoned ruined lonely lush dense misty foggy
  sunny windy classic retro traditional oldschool nostalgic minimal minimalist clean clear readable chunky
  bold brave plucky young daring heroic curious clumsy sleepy grumpy ripe tasty rare angry hungry nasty pesky evil wicked fierce
  shiny shining sparkling sparkly glowing glittering gleaming shimmering twinkling glinting precious sharp pointy
  rusty wooden mossy rocky dusty metal steel iron stone grassy red green blue yellow purple pink white black grey gray
  brown silver gold golden orange teal amber tricky tense frantic exciting intense thrilling atmospheric floaty
  weighty heavy forgiving generous accessible approachable intuitive natural punchy upbeat catchy mellow lively
  quickly slowly smoothly gently briskly steadily lazily relentless relentlessly constantly endlessly wide narrow
  widest big large deep vast sprawling tall long lost stray scattered dark wild neon dreamy summer autumn easy fair
  dangerous perilous treacherous sluggish frustrating stressful subtle faint distant spiky bite sized frequent open airy crystalline glowy icy snowy dusty sandy foggy leafy gloomy frosty fiery
  sweet silly goofy quirky cartoon cartoony simplistic straightforward linear beginner neat tidy solid fine decent proper
  lone tired determined intrepid fearless curious round fluffy squishy bouncy spiny creepy sneaky mean crawly
  haunted mystical serene dramatic epic vintage arcade modern sleek stylish earthy cheeky light dappled autumnal rainy

# What headings, labels and the headers of tables are made of.
topics: >-
  overview summary introduction intro concept pitch elevator idea about description design doc document documentation
  gdd brief spec specification one pager page draft game gameplay mechanic rule feature requirement detail note
  comment remark general basic essential key core loop objective aim purpose genre type category scope content
  structure layout progression flow world map environment setting theme look art style visual graphic presentation
  aesthetic audio sound music ui ux interface screen hud control input binding keyboard feel tuning physic physics
  movement motion moveset move ability action verb number target value parameter param property attribute stat
  statistic metric measure measurement quantity amount count qty total how many much what why where who work play
  to in it win winning lose losing condition technical tech platform name title item thing element object entity
  list acceptance criteria criterion checklist todo task mvp have must need want other misc extra effect polish juice
  behaviour behavior role unit default constant variable config configuration tuneable tunable difficulty balance
  vision high direction part section info information dimension size desired expected death failure scoring goal like feedback session length summary user story functional non quality nut bolt need
  stuff gist glance obstacle challenge key layout pacing interaction system

rule_cues: >-
  (player | you) (can | must | may | will) | press | player $ | cycle | system | mechanic | shop | (when | if) (touched | collected) | on contact | gameplay | multiplayer | cutscene | dialogue | unlock
  | player (fight | shoot | attack | defeat | battle | use | choose | buy | has to | need to)

asides:
  - reason: story or mood
    story: true
    title: >-
      story | storyline | back? story | backstory | background story | lore | plot | narrative | premise | synopsis | mood
      | tone | atmosphere | vibe | flavour | flavor | setting | inspiration | influence | reference | fiction
      | (design)? pillar | tagline
    cue: >-
      once upon | long ago | (years | centuries | ages) ago | one day | one night | one morning | legend (says | has | tells)
      | (has | have | had | was | were) (stolen | vanished | gone | lost | fallen | faded | scattered | awoken | woken | forgotten)
      | ^ inspired by | dreams of | far from home
    tail: >-
      to (get | go | return | find (your | his | her | their | its)? way) (back)? home | (on (his | her | their | your | the)? way) home
      | to (power | repair | rebuild | fix | restore | relight | light | rescue | save | feed | bring | deliver | wake | free | reunite | prepare | refuel)
      | inspired by | in (the)? (style | spirit | vein) of | similar to | like #name (#name)? | aimed at | for (small | young | little)? (kids | children | all ages) | for (weekend | game | school | class | ludum | my | our) | for jam
      | (who | that) (live | love | want | dream) | in search of | on (a)? (quest | mission | journey)
  - reason: about the doc or its makers
    title: >-
      (target)? audience | credit | author | team | (team)? member | contributor | thanks | special thanks | acknowledgement | acknowledgment
      | licence | license | copyright | contact | version | revision | (revision | version | change) history | changelog
      | date | last updated | updated | status | (table of)? contents | designer | owner | written by | by
    cue: >-
      ^ by #name (#name)? (#name)? $ | ^ (made | written | designed | created | prepared | drafted) (by | for) (#name | me) | ^ copyright
      | ^ (thanks | thank you) $ | ^ (version | draft | v | rev) #number $ | ^ last updated | ^ (hi | hello | hey | cheers) (team | all | #name)? $
  - reason: a schedule
    title: >-
      schedule | timeline | milestone | roadmap | deadline | budget | (production | project | work) plan | release date
      | due date | due | development time | (week | sprint | milestone) #number
    cue: "^ (week | sprint) #number $ | ^ (deadline | due by | due on)"
  - reason: not decided
    title: (open)? question | open issue | undecided | tbd | tba | tbc | to be (decided | determined)
    cue: tbd | tba | tbc | to be (decided | determined | confirmed) | not (yet)? decided (yet)? | undecided | not sure (yet)?
  - reason: optional
    title: >-
      optional (feature | extra | goal | idea)? |
      stretch (goal | feature | idea)? | nice to have | wishlist | wish list
      | future (work | idea | plan | feature | version)? | later | maybe (later)? | could have | post (launch | jam | mvp)
      | if (there is | we have)? time (permits | allows)? | ideas for later | backlog
    cue: >-
      ^ (optionally | maybe | perhaps | someday | in (the)? future | it would be nice) | : optional $ | stretch goal
      | : stretch $ | : maybe $ | nice to have | would be (nice | cool) | if (there | we have | i have)? time (permits | allows | left)? $
      | time permitting | maybe later | (in | for) (later | future) (version | update | release)
  - reason: out of scope
    title: out of scope | non goal | not in scope | will not have | can not have | not planned | cut (feature | content)
    cue: out of scope

entries:
  - { role: and, say: ", | and | , and | + | / | plus | as well as | along with | and then" }
  - { role: or, say: "or | nor | , or | , nor" }
  - { role: stop, say: "; | but | , but | then | , then | so | , so | where | in which | whereas | , while | while | however" }
  - { role: colon, say: ": | x | count | amount | total : | quantity" }
  - { role: relative, say: ",? (that | which | who)" }
  - { role: filler, say: "you can $ | if you like" }
  - { role: purpose, say: ",? (to | in order to | so (that)? (you | they | i | player | he | she) | before (you | they | he | she)? | until (you | they | he | she) | as (you | they | he | she) | for)" }
  - { role: pronoun, say: "they | them | it | (each | every | any) one | one of them | ones" }
  - role: denied
    say: >-
      : (no | none | false | never | off) $ | (disabled | off | forbidden | removed | absent | excluded) $
      | not (allowed | included  | wanted | available | possible | supported | present | used | enabled) $
  - { role: not, say: "no | not | never | without | neither | unable to | no need for | with no | free of" }
  - { role: count, say: "#number" }
  - { role: pronoun, say: one }
  - { role: total, say: "in total | total $ | in all $ | overall $ | altogether | all told | all together" }
  - role: filler
    say: >-
      total of | number of | able to | (has | have | need | get | want | try) to | (should | must)? feel | make sure | at all
      | ^ as a (player | user) ,? | ^ for (demo | prototype | jam) | ^ (ok | okay)? so | thank you | as (fast | quickly) as (possible | you can) | of course | for now | in general | i (want | would like | like) | we (want | need) | would like | ^ (make | build | create | design) me?
      | ^ none $ | ^ n / a $ | ^ keep it | and so on | for example | kind of | sort of | right away | at once | that is it | that is all
      | ^ like | help (you | player) (to)? | to (play | control) $ | how to play | nothing (fancy | else | more)

  - role: tile_size
    say: >-
      (tile | block | cell | grid | unit | tilemap) (size | width)? (measure)? (#number x)? #length (square | wide | each | across)?
      | (tile | block | cell | grid | tilemap) (size)? #number x #number (grid)? | tile size #number
      | (on | with | use)? (#number x)? #length (square)? (tile | grid | block | per tile | / tile | a tile | to a tile | per unit) (grid)?
      | (on | with | use)? #number x #number grid | (on | with | use)? #number x #length (grid)? $ | #length (equals)? #length
  - role: frame_rate
    say: >-
      (game | physics | simulation | everything | it)? (run | tick | update | play | render | target | lock | assume)? (at | to)? (steady | fixed | stable | locked | constant)? #rate
      | (target)? (frame rate | framerate | tick rate | fps) (#number | #rate)

  - given: the browser as its platform
    say: >-
      (it | game)? (run | play | playable | work)? (in | on | for)? (any | modern | desktop | web)? (browser | web | html #number | html | desktop | pc) (based)?
      | (in | with | use)? (plain | vanilla)? (javascript | js | canvas) | offline
  - { given: one player, say: "player : 1 | single player | singleplayer | solo | one player $ | 1 player $" }
  - { checked_by: no_runtime_errors, say: "(it | game)? (run | play | work)? (without | with no | no | free of | (do)? not (throw | have | show)) (console | runtime | javascript)? (error | crash | exception) ((or | and) (error | crash))? | (it | game)? (not | never) crash" }
  - { checked_by: boots_cleanly, say: "(it | game) (start | load | boot) (cleanly | without (error | problem))" }
  - role: engine
    say: >-
      ((built | made | written | developed | implemented | programmed | coded)? (in | with | on) | use | engine | language)?
      (godot | unity | unreal | gamemaker | game maker | construct #number | phaser | pixi | pixijs | three js | pygame | love #number d | löve
      | defold | cocos | libgdx | monogame | xna | sdl | sfml | raylib | bevy | pico 8 | scratch! $ | java | python | c + + | c sharp | gdscript
      | lua | rust $ | kotlin | typescript | react $ | roblox | flash $ | haxe | kaboom | kaplay) (#number)? (engine)?
      | (in | use | language) c $ | (in | use | language) rust
  - role: other_genre
    say: >-
      platformer | top down | isometric | 3 d | first person | third person | vr | turn based | puzzle | puzzler | sokoban | roguelike | roguelite
      | rogue (like | lite) | rpg | role playing | shooter | shoot em up | shmup | bullet hell | twin stick | racing | racer | kart
      | tower (defence | defense) | strategy | rts | card game | deck builder | deckbuilder | deckbuilding | board game | dice game
      | match 3 | tetris | pong | breakout | snake game | pinball | chess | rhythm game | visual novel | point and click | text adventure
      | fighting game | beat em up | brawler | idle game | clicker | simulator | simulation game | farming | tycoon | city builder
      | survival | stealth | sports | golf | football | soccer | trivia | quiz | word game | metroidvania | open world | sandbox
      | dungeon crawler | moba | mmo | battle royale | maze game | arena

  - { lacks: multiplayer, say: "multiplayer | multi player | co op | coop | cooperative | versus | pvp | online | split screen | (2 | 3 | 4 | second) player | player 2" }
  - { lacks: saved progress, say: "(save | store | persist | remember | keep) (progress | game | slot | file | system | data) | progress (save | persist) | autosave | auto save | saving | saves $ | between (session | visit) | continue option" }
  - { lacks: a leaderboard, say: "leaderboard | leader board | high score (table | list) | ranking | achievement | trophies" }
  - { lacks: a shop, say: "shop | store $ | merchant | vendor | buy | sell | purchase | spend | currency | economy" }
  - { lacks: upgrades, say: "upgrade | skill tree | level up | experience point | xp | craft | inventory | loot | equipment" }
  - { lacks: dialogue or cutscenes, say: "dialogue | dialog | npc | cutscene | cut scene | cinematic | voice (acting | over) | narrator | narration | talk to | quest! (log | giver) | side quest" }
  - { lacks: menus, say: "(main | options | settings | pause)? menu | (options | settings) screen | (level | stage | chapter | character) (select | selection) | hub | world map | overworld | difficulty (setting | mode | option | level)" }
  - { lacks: key rebinding, say: "rebind | rebindable | remap | remappable | (custom | configurable | customisable | customizable) (key | control)" }
  - { lacks: a level editor, say: "(level | map) editor | mod support" }
  - { lacks: mouse control, say: "mouse | click | drag" }
  - { lacks: a minimap, say: "minimap | mini map | (has | have | show | with) map $" }
  - { lacks: translations, say: "localisation | localization | localised | localized | translation" }
