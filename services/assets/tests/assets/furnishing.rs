//! Which requests are granted, and what the version carries.

use playproof_assets::furnish;

use super::*;

const EMPTY: &str = "const ASSETS = {};";

fn named(name: &str, shape: Shape, text: &str) -> AssetRequest {
    AssetRequest { name: name.into(), ..prompt(shape, text).request }
}

/// The line of each asset, and the text of the game's one file.
async fn furnished(
    bench: &Bench,
    file: &str,
    requests: &[AssetRequest],
    earlier: &[AssetRequest],
) -> (Vec<String>, String) {
    let blobs = bench.store.blobs(&bench.run);
    let game = Game {
        files: blobs.put_files([(file.to_owned(), EMPTY.into())].into()).await.unwrap(),
        ..Game::default()
    };
    let task = FurnishTask {
        spec: blobs.put(&Spec { assets: requests.into(), ..Spec::default() }).await.unwrap(),
        version: Candidate { game: blobs.put(&game).await.unwrap(), hash: game.hash(), notes: Vec::new() },
        earlier: earlier.into(),
    };
    let job = bench.job(Task::Furnish(task.clone()));
    let Reply::Need(needs) = furnish(&task, &job, &blobs).await.unwrap() else { panic!("no need") };
    let mut outputs = Vec::new();
    for need in needs {
        let Task::Asset(need) = need else { panic!("{need:?}") };
        outputs.push(Output::Asset(bench.make(&need).await));
    }
    let reply = furnish(&task, &job.answered(outputs), &blobs).await.unwrap();
    let Reply::Done(Output::Furnished { version, assets }) = reply else { panic!("{reply:?}") };
    let text = bench.read(&blobs.get(&version.game).await.unwrap().files[file]).await;
    (assets.iter().map(Asset::to_string).collect(), String::from_utf8(text.into()).unwrap())
}

#[tokio::test]
async fn the_limit_holds_over_revisions_and_only_chosen_services_are_used() {
    let bench = Bench::new("openai/o");
    let [sky, sea, land] = ["sky", "sea", "land"].map(|name| named(name, BACKDROP, name));
    let requests = [named("tree", MODEL, "a tree"), sea, land, sky.clone()];
    let (lines, script) = furnished(&bench, ASSETS_FILE, &requests, &[sky]).await;
    let expected = [
        "tree: not made, so the game draws its own: --assets names no service that makes models",
        "sea: a 64×36 picture, from openai/o",
        "land: not made, so the game draws its own: it is past the run's limit of 2; raise it with --max-assets",
        "sky: a 64×36 picture, from openai/o",
    ];
    assert_eq!((lines, bench.billed()), (expected.map(String::from).into(), 2));
    let slots =
        script.lines().filter_map(|line| Some(line.split_once(": \"data:image/png;base64,iVBOR")?.0.trim()));
    assert_eq!(Vec::from_iter(slots), ["\"sea\"", "\"sky\""]);
}

#[tokio::test]
async fn nothing_is_bought_for_a_game_that_cannot_show_it() {
    let bench = Bench::new("openai/o");
    let (lines, text) = furnished(&bench, "game.js", &[named("sky", BACKDROP, "sky")], &[]).await;
    assert!(lines[0].ends_with("the game has no generated-assets.js to put it in"));
    assert_eq!((text.as_str(), bench.billed()), (EMPTY, 0));
}
