//! Games that declare `turns`. An exact breadth-first search stands in for the solver, the probes and the personas.

mod board;
mod graph;
mod hands;
mod keys;
mod players;
mod proof;

use playproof_browser::rollout::released;
use playproof_browser::{Game, Page, PageError};
use playproof_proto::web::{
    Measurement, Observation, Probes, Recording, Ruling, SHORTEST_SOLUTION, Sighting,
};
use playproof_proto::{FindingKind, TICKS_PER_SECOND, Tape};

use self::board::{Board, Level};
use self::hands::{Hands, Play};
use self::keys::KeyTrial;
use self::proof::Prover;
use crate::bench::{Bench, shown};
use crate::symptoms::player_place;
use crate::tapes::then_hold;

const UNDO: &str = "undo";
const RESTART: &str = "restart";
const MOST_LEVELS: usize = 100;

/// The controls that take a turn, in a game that declares them.
pub async fn moves(page: &mut Page) -> Result<Option<Vec<String>>, PageError> {
    page.call("turns.declared", &()).await
}

pub async fn record(game: &Game, start: &Tape) -> Result<Recording, PageError> {
    let start = released(start);
    let Some(mut board) = Board::open(game, &start).await? else {
        return Ok(Recording::Search(playproof_search::solve(game, &start).await?));
    };
    let (levels, trials) = search(&mut board).await?;
    let (moves, controls) = (board.moves.clone(), Vec::from_iter(board.controls.keys().cloned()));
    drop(board);

    let mut hands = Hands { bench: Bench::new(game), start };
    let mut prover = Prover { hands: &mut hands, moves: &moves, levels: &levels };
    let last = levels.len() - 1;
    let solved = prover.play(last, levels[last].solution.as_deref().unwrap_or_default()).await?;
    let mut search = prover.search(&solved).await?;
    let mut rulings = Vec::new();
    for KeyTrial { control, code, path, .. } in trials.iter().filter(|trial| !trial.works) {
        let tape = then_hold(&prover.play(0, path).await?.tape, code, TICKS_PER_SECOND);
        let summary = format!("The {code} key does not work the {control} control");
        let evidence = "it was pressed where that control should change the game".to_owned();
        rulings.push((
            FindingKind::InputIgnored,
            shown(FindingKind::InputIgnored, control, summary, tape, evidence),
        ));
    }
    let lengths: Vec<_> = levels.iter().filter_map(|level| Some(level.solution.as_ref()?.len())).collect();
    let is_borne_out = solved.level_lengths(&levels[0].opening) == lengths;
    search.sightings.extend((!is_borne_out && rulings.is_empty()).then(|| proof::false_solution(&solved)));

    let mut personas = vec![players::random(&mut hands, &moves, &controls).await?];
    if solved.is_won() && is_borne_out {
        personas.push(players::newbie(&mut hands, &moves, &levels).await?);
    }
    personas.push(players::speedrunner(&solved));
    let probes = measure(&levels, is_borne_out.then_some(&lengths), &trials, &solved);
    hands.bench.tested.rulings.extend(rulings);
    Ok(Recording::Turns { search: Box::new(search), probes, personas, tested: hands.bench.tested })
}

/// The test of a softlock, for a game that declares turns.
pub async fn softlock(game: &Game, tape: &Tape, end: &Observation) -> Result<Option<Ruling>, PageError> {
    let Some(mut board) = Board::open(game, &released(tape)).await? else { return Ok(None) };
    Ok(Some(match board.is_trapped().await? {
        Some(true) => Ruling::Shown {
            sighting: trapped(tape, Some(end)),
            evidence: "from the tape's end no moves solve the level, and no key undoes or restarts it"
                .to_owned(),
        },
        Some(false) => Ruling::absent("the player can win, die, undo or restart from there"),
        None => Ruling::undecided("the search from the tape's end spent its budget"),
    }))
}

/// What the report says of the levels' solutions.
pub fn note(probes: &Probes) -> Option<String> {
    let length = |level: usize| probes.measurements.get(&format!("{SHORTEST_SOLUTION}{level}"));
    let lengths: Vec<_> = (1..).map_while(length).map(|length| length.value.to_string()).collect();
    let mut parts = Vec::new();
    if !lengths.is_empty() {
        parts.push(format!("shortest solutions, level by level: {} moves", lengths.join(", ")));
    }
    if probes.measurements.get("solvable").is_some_and(|solvable| solvable.value == 0.0) {
        parts.push(format!("level {} has no solution", lengths.len() + 1));
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// Up to the win, or to the first level that is not solved.
async fn search(board: &mut Board) -> Result<(Vec<Level>, Vec<KeyTrial>), PageError> {
    let (mut levels, mut trials, mut previous) = (Vec::new(), Vec::new(), None);
    while let Some(level) = board.search(previous.as_deref()).await? {
        if levels.is_empty() {
            trials = keys::try_keys(board, &level).await?;
        }
        previous = level.solution.clone();
        levels.push(level);
        if previous.is_none() || levels.len() == MOST_LEVELS {
            break;
        }
    }
    Ok((levels, trials))
}

/// `lengths` are those of the solutions, if real keys took as many turns.
fn measure(levels: &[Level], lengths: Option<&Vec<usize>>, trials: &[KeyTrial], solved: &Play) -> Probes {
    let mut probes = Probes::default();
    let mut record = |metric: &str, value: f64| {
        probes.measurements.insert(metric.to_owned(), Measurement { value, tape: None });
    };
    let feature = |is_present: bool| f64::from(u8::from(is_present));
    record("turn_based", 1.0);
    for KeyTrial { control, code, works, .. } in trials {
        record(&format!("key.{control}.{code}"), feature(*works));
    }
    let has_key = |name: &str| trials.iter().any(|trial| trial.control == name && trial.works);
    record("can_undo", feature(has_key(UNDO) && levels.iter().all(|level| level.can_undo)));
    record("can_restart", feature(has_key(RESTART) && levels.iter().all(|level| level.can_restart)));
    if let Some(delay) = solved.turns.iter().filter_map(|turn| turn.delay).min() {
        record("input_delay", f64::from(delay) / f64::from(TICKS_PER_SECOND));
    }
    if let Some(lengths) = lengths {
        (1..)
            .zip(lengths)
            .for_each(|(level, length)| record(&format!("{SHORTEST_SOLUTION}{level}"), *length as f64));
        if levels.iter().any(|level| level.solution.is_none() && level.graph.is_whole()) {
            record("solvable", 0.0);
        } else if solved.is_won() {
            record("solvable", 1.0);
            record("fewest_moves", lengths.iter().min().copied().unwrap_or_default() as f64);
            record("most_moves", lengths.iter().max().copied().unwrap_or_default() as f64);
            record("rising_moves", feature(lengths.is_sorted_by(|a, b| a < b)));
        }
    }
    probes
}

fn trapped(tape: &Tape, end: Option<&Observation>) -> Sighting {
    let level = format!("level {}", end.and_then(|end| end.counters.get("level")).unwrap_or(&1.0));
    Sighting {
        kind: FindingKind::Softlock,
        summary: format!("A wrong move in {level} is a dead end, with no undo or restart"),
        subject: level,
        tape: tape.clone(),
        place: end.and_then(player_place),
    }
}
