//! The platformer kit's picture and input, in a browser.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use playproof_browser::{Browser, BrowserSettings, Load, Site, Watch};
use playproof_kit::Template;
use playproof_proto::web::{Playback, Player};
use playproof_proto::{Input, Step, Tape};
use serde_json::{Value, json};

fn template() -> Template {
    Template::named("platformer-2d").unwrap()
}

/// One screen that shows every kind of thing.
fn showcase() -> Value {
    json!({
        "title": "Showcase",
        "tuning": {
            "runSpeed": 8, "runUpTicks": 6, "jumpSpeed": 18, "gravity": 47, "fallGravityScale": 1.4, "fallSpeed": 19,
            "coyoteTicks": 6, "bufferTicks": 6, "variableJump": true, "doubleJump": false, "wallJump": false,
            "dashDistance": 0, "springHeight": 6,
        },
        "controls": { "left": ["ArrowLeft"], "right": ["ArrowRight"], "jump": ["Space"] },
        "style": {
            "theme": "forest", "time": "day", "item": "coin", "enemy": "slime", "flyer": "bat", "chaser": "lava",
            "hero": "kid", "goal": "flag",
        },
        "levels": [{ "name": "One", "chaser": { "speed": 1, "wakesAt": 99 }, "rows": [
            "   ==  %%  MM--  f  F  k  ",
            "                      D   ",
            " o C ^ S e  P       E D G ",
            "##########################",
        ]}],
    })
}

async fn play(browser: &Browser, data: &Value, ticks: u32, steps: &[(u32, Input)]) -> Playback {
    let mut files = template().game_files();
    files.insert("data.js".to_owned(), format!("const GAME = {data};").into());
    let site = Site { entry: "index.html".to_owned(), files, ..Site::default() };
    let steps = steps.iter().cloned().map(|(tick, input)| Step { tick, input }).collect();
    let mut page = browser.player(Arc::new(site)).open(Load::muted(1)).await.unwrap();
    let playback = page.play(&Tape { seed: 1, ticks, steps }, Watch { sample_every: ticks }).await.unwrap();
    assert_eq!(playback.faults, [], "{}", data["style"]);
    playback
}

/// Each style key, with every value that the designer can read from a doc.
fn styles() -> BTreeMap<String, Vec<String>> {
    let vocabulary: Value = serde_saphyr::from_str(template().text("vocabulary.yaml").unwrap()).unwrap();
    let members = |section: &str| vocabulary[section].as_object().unwrap().iter();
    let skins = members("kinds").filter_map(|(_, kind)| Some((kind["style"].as_str()?, &kind["looks"])));
    let scenery = members("scenery").map(|(key, values)| (key.as_str(), values));
    let names = |values: &Value| values.as_object().unwrap().keys().cloned().collect();
    skins.chain(scenery).map(|(key, values)| (key.to_owned(), names(values))).collect()
}

#[tokio::test]
async fn every_style_that_a_doc_can_ask_for_has_its_own_picture() {
    let browser = Browser::new(BrowserSettings::default());
    let styles = styles();
    assert_eq!(styles.len(), showcase()["style"].as_object().unwrap().len());
    for (key, values) in styles {
        let mut pictures = BTreeSet::new();
        for value in values {
            let mut data = showcase();
            data["style"][&key] = json!(value);
            let picture = play(&browser, &data, 1, &[]).await.looks.last().unwrap().exact;
            assert!(pictures.insert(picture), "{key}: {value} looks like another");
        }
    }
}

#[tokio::test]
async fn short_taps_count_and_commands_give_way_to_the_games_own_keys() {
    let browser = Browser::new(BrowserSettings::default());
    let down = |tick, code: &str| (tick, Input::KeyDown(code.to_owned()));
    let player = async |data: &Value, ticks, steps: &[(u32, Input)]| -> Player {
        play(&browser, data, ticks, steps).await.end.unwrap().player.unwrap()
    };
    let mut data = showcase();
    let start = player(&data, 1, &[]).await;

    let tap = [down(0, "Space"), (0, Input::KeyUp("Space".to_owned()))];
    assert!(player(&data, 1, &tap).await.y > start.y);

    let running = player(&data, 10, &[down(0, "ArrowRight")]).await;
    assert!(running.x > start.x);
    assert_eq!(player(&data, 30, &[down(0, "ArrowRight"), down(10, "KeyP")]).await, running);

    let restart = [down(0, "ArrowRight"), (10, Input::KeyUp("ArrowRight".to_owned())), down(10, "KeyR")];
    assert_eq!(player(&data, 20, &restart).await, start);

    data["controls"]["right"] = json!(["KeyP"]);
    assert_eq!(player(&data, 10, &[down(0, "KeyP")]).await, running);
}
