# The metrics that Playproof measures in any game. A manifest lists those that its kit can build.
# `meaning` is for models. `tolerance` is the share by which play may miss a stated value, if that is not 5%.

run_speed: { sort: speed, meaning: top speed on flat ground }
jump_height: { sort: length, meaning: rise of one jump with the button held }
jump_time: { sort: time, meaning: time to the top of that jump }
jump_distance: { sort: length, meaning: length of that jump at full speed }
gravity: { sort: acceleration, meaning: deceleration while rising }
fall_speed: { sort: speed, meaning: top falling speed }
coyote_time: { sort: time, meaning: how long after leaving a ledge a jump still works }
jump_buffer: { sort: time, meaning: how long before landing a press is remembered }
dash_distance: { sort: length, meaning: ground covered by one dash }
input_delay: { sort: time, meaning: from a key press to the first movement }
can_run: { sort: feature, meaning: the player moves left and right }
can_jump: { sort: feature, meaning: the player jumps }
variable_jump: { sort: feature, meaning: a tap jumps lower than a hold }
double_jump: { sort: feature, meaning: a second jump works in the air }
wall_jump: { sort: feature, meaning: a jump works off a wall }
dash: { sort: feature, meaning: the player dashes }

item_count: { sort: count, meaning: distinct items }
level_count: { sort: count, meaning: levels on the way to the win }
level_length: { sort: length, meaning: mean width of the levels }
level_height: { sort: length, meaning: mean height of the levels }
vertical: { sort: feature, meaning: the way forward is up }
endless: { sort: feature, meaning: "there is no goal, and play keeps reaching new ground" }
has_goal: { sort: feature, meaning: the game is won at a goal }
completion_time: { sort: time, tolerance: 0.25, meaning: length of a near-perfect run }
newbie_completion: { sort: share, meaning: "the share of a clumsy bot's tries that win" }
deterministic: { sort: feature, meaning: equal input gives equal play }
trivial_win: { sort: feature, meaning: idling or one held key wins }

# In a game that declares `turns`.
turn_based: { sort: feature, meaning: "a move takes one turn, and nothing happens between moves" }
solvable: { sort: feature, meaning: every level was solved by an exact search }
fewest_moves: { sort: number, meaning: the shortest solution of the easiest level }
most_moves: { sort: number, meaning: the shortest solution of the hardest level }
rising_moves: { sort: feature, meaning: "each level's shortest solution is longer than the last one's" }
can_undo: { sort: feature, meaning: the control `undo` takes back a move exactly }
can_restart: { sort: feature, meaning: the control `restart` sets the level up again }

key.*: { sort: feature }
entities.*: { sort: count }
counters.*: { sort: counter }
interface.*: { sort: feature }
