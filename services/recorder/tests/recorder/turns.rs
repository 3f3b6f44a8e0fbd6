//! The exact search, on games of the puzzle kit with faults planted in their data or code.

use playproof_kit::Template;
use playproof_proto::web::{Persona, PersonaPlay, Probes, Reach, Search};
use serde_json::json;

use super::*;

/// Down to push the block onto the switch, then left and down. Pushed along its row, the block is lost.
const FIRST: [&str; 5] = ["######", "#..P.#", "#..B.#", "#.Eo.#", "######"];
/// Two to the key, three to push, two through the gate, and three through the door.
const SECOND: [&str; 5] = ["########", "#k.PBo##", "####G###", "#E.D.###", "########"];

struct Found {
    task: PlayTask,
    search: Search,
    probes: Probes,
    personas: Vec<PersonaPlay>,
    tested: Tested,
}

impl Found {
    fn measured(&self, metric: &str) -> Option<f64> {
        self.probes.measurements.get(metric).map(|found| found.value)
    }
}

/// Each edit is a file, a text in it, and what replaces that.
async fn search(studio: &Studio, edits: &[(&str, &str, &str)]) -> Found {
    let data = json!({
        "title": "Test",
        "controls": {
            "left": ["ArrowLeft"], "right": ["ArrowRight", "KeyD"], "up": ["ArrowUp"], "down": ["ArrowDown"],
            "undo": ["KeyZ"], "restart": ["KeyR"],
        },
        "style": { "theme": "dungeon", "hero": "knight", "block": "crate", "item": "gem" },
        // A false par shows that nothing is read from the data.
        "levels": [{ "name": "One", "par": 99, "rows": FIRST }, { "name": "Two", "par": 99, "rows": SECOND }],
    });
    let mut files = Template::named("puzzle-grid").unwrap().game_files();
    files.insert("data.js".to_owned(), format!("const GAME = {data};\n// End.").into());
    for (path, from, to) in edits {
        let text = str::from_utf8(&files[*path]).unwrap();
        assert!(text.contains(from), "{path} has no {from}");
        files.insert((*path).to_owned(), text.replace(from, to).into());
    }
    let blobs = &studio.blobs;
    let game = Game {
        entry: "index.html".to_owned(),
        files: blobs.put_files(files).await.unwrap(),
        ..Game::default()
    };
    let task = PlayTask { game: blobs.put(&game).await.unwrap(), ..studio.game(&[]).await };
    let turns = task.tasks(vec![Experiment::Turns { start: studio.tape(&[], 0).await }]).remove(0);
    let Output::Recorded(key) = studio.run(&turns).await else { panic!() };
    match blobs.get(&key).await.unwrap() {
        Recording::Turns { search, probes, personas, tested } => {
            Found { task, search: *search, probes, personas, tested }
        }
        other => panic!("{edits:?}: {other:?}"),
    }
}

#[tokio::test]
async fn each_level_gets_its_shortest_solution() {
    let found = search(&Studio::new(), &[]).await;
    let metrics = [
        "shortest_solution.1",
        "shortest_solution.2",
        "solvable",
        "can_undo",
        "can_restart",
        "key.right.KeyD",
    ];
    assert_eq!(metrics.map(|metric| found.measured(metric)), [3.0, 10.0, 1.0, 1.0, 1.0, 1.0].map(Some));
    assert!(found.search.is_won());
    assert_eq!((&found.search.sightings[..], &found.tested.sightings[..]), (&[][..], &[][..]));
    assert_eq!(
        Vec::from_iter(found.search.entities.values()),
        [&2, &2, &1, &2],
        "blocks, doors, keys and switches"
    );
    let newbie = found.personas.iter().find(|play| play.persona == Persona::Newbie).unwrap();
    assert_eq!(newbie.wins, newbie.episodes);
}

#[tokio::test]
async fn an_unsolvable_level_is_proved_so_whether_the_data_or_the_code_is_at_fault() {
    let studio = Studio::new();
    for fault in [("data.js", "#k.PBo##", "#k.PoB##"), ("sim/rules.js", "&& keys === 0", "&& keys >= 0")] {
        let found = search(&studio, &[fault]).await;
        assert!(matches!(found.search.goal, Reach::Unreachable { resolution: 0.0, .. }), "{fault:?}");
        let metrics = ["shortest_solution.1", "shortest_solution.2", "solvable"];
        assert_eq!(metrics.map(|metric| found.measured(metric)), [Some(3.0), None, Some(0.0)]);
    }
}

#[tokio::test]
async fn a_dead_end_is_a_softlock_only_without_undo_and_restart() {
    let studio = Studio::new();
    let stuck = search(
        &studio,
        &[("data.js", "// End.", "delete GAME.controls.undo; delete GAME.controls.restart;")],
    )
    .await;
    let sighting = &stuck.search.sightings[0];
    assert_eq!((sighting.kind, sighting.subject.as_str()), (Softlock, "level 1"));

    let mended = search(&studio, &[("data.js", "// End.", "delete GAME.controls.undo;")]).await;
    assert_eq!(mended.search.sightings, []);
    let tape = studio.blobs.put(&sighting.tape).await.unwrap();
    for (game, expected) in [(stuck.task, "softlock"), (mended.task, "absent")] {
        let trial =
            Trial { kind: Softlock, subject: String::new(), tape: tape.clone(), tick: 0, place: None };
        let Output::Recorded(key) = studio.run(&game.tasks(vec![Experiment::Trials(vec![trial])])[0]).await
        else {
            panic!()
        };
        let Recording::Tested(tested) = studio.blobs.get(&key).await.unwrap() else { panic!() };
        assert_eq!(outcome(&tested.rulings[0].1), expected);
    }
}

#[tokio::test]
async fn a_faulty_undo_a_dead_key_an_error_and_a_false_update_are_caught() {
    let studio = Studio::new();
    let faults = [
        ("sim/simulation.js", "turnTo(past.board,", "turnTo({ ...past.board, blocks: board.blocks },"),
        ("common/input.js", "  press(event) {", "  press(event) { if (event.code === 'KeyD') return;"),
        (
            "sim/rules.js",
            "  const pushed =",
            "  if (at === 10 && level.width === 6) throw new Error('corner');\n  const pushed =",
        ),
    ];
    let found = search(&studio, &faults).await;
    assert_eq!(["can_undo", "key.right.KeyD"].map(|metric| found.measured(metric)), [Some(0.0); 2]);
    assert_eq!(
        found.tested.rulings[0].1.sighting().unwrap().summary,
        "The KeyD key does not work the right control"
    );
    assert!(
        found
            .tested
            .sightings
            .iter()
            .any(|seen| seen.kind == RuntimeError && seen.summary.contains("corner"))
    );

    let cheat = "stepSimulation(sim, held, (effect) => effect === 'key' && (sim.state.cheer = 1))";
    let found = search(&studio, &[("sim/contract.js", "stepSimulation(sim, held)", cheat)]).await;
    assert_eq!((found.search.is_won(), found.search.sightings[0].kind), (false, FalseReport));
    assert_eq!(found.measured("shortest_solution.2"), None);
}
