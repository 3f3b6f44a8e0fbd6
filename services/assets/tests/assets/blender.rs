//! Real Blender, in the real sandbox.

use std::net::TcpListener;

use serde_json::Value;

use super::*;

fn script(shape: Shape, text: &str) -> AssetTask {
    AssetTask { request: request(shape, Recipe::Script(text.into())), waits: 0 }
}

/// The corners of its bounds in hundredths, its triangles, and the rest of the file.
async fn measure(bench: &Bench, asset: &Asset) -> ([Vec<i64>; 2], u64, bytes::Bytes) {
    let AssetOutcome::Made { file, .. } = &asset.outcome else { panic!("{asset}") };
    let glb = bench.read(file).await;
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let model: Value = serde_json::from_slice(&glb[20..end]).unwrap();
    let part = &model["meshes"][0]["primitives"][0];
    let accessor = |index: &Value| &model["accessors"][index.as_u64().unwrap() as usize];
    let corner = |name| {
        let values = accessor(&part["attributes"]["POSITION"])[name].as_array().unwrap();
        values.iter().map(|value| (value.as_f64().unwrap() * 100.0).round() as i64).collect()
    };
    (["min", "max"].map(corner), accessor(&part["indices"])["count"].as_u64().unwrap() / 3, glb.slice(end..))
}

#[tokio::test]
async fn a_model_made_from_a_picture_is_decimated_centred_scaled_and_previewed() {
    let bench = Bench::new("gemini/g,hunyuan");
    let task = AssetTask { request: request(MODEL, Recipe::ViaPicture("a toadstool".into())), waits: 0 };
    let asset = bench.make(&task).await;
    let ([low, high], triangles, rest) = measure(&bench, &asset).await;
    assert_eq!((low[1], high[1], low[0] + high[0], low[2] + high[2]), (0, 200, 0, 0));
    assert!((900..=1000).contains(&triangles) && (78..=82).contains(&high[0]), "{triangles} {high:?}");
    let texture = rest.windows(4).position(|window| window == b"\x89PNG").unwrap();
    assert_eq!(image::load_from_memory(&rest[texture..]).unwrap().width(), 1024);

    let preview = bench.picture(&asset).await;
    let red = preview.pixels().filter(|pixel| pixel[3] == 255 && pixel[0] / 2 > pixel[1]).count();
    assert!(red > 3000 && preview[(0, 0)][3] == 0, "{red}");
    let billed = bench.server.ledger().billed;
    assert!(asset.paid_requests == 2 && billed[1]["image_base64"].as_str().unwrap().starts_with("iVBOR"));
}

#[tokio::test]
async fn a_script_builds_a_model_or_a_sprite() {
    let bench = Bench::new("blender");
    let tower = "import bpy\nfor z in (10, 12):\n    bpy.ops.mesh.primitive_cube_add(location=(5, 0, z))";
    let (bounds, triangles, _) = measure(&bench, &bench.make(&script(MODEL, tower)).await).await;
    assert_eq!((bounds, triangles), ([vec![-50, 0, -50], vec![50, 200, 50]], 24));
    let sprite = bench.picture(&bench.make(&script(SPRITE, tower)).await).await;
    assert!(sprite.height() == 32 && (16..=17).contains(&sprite.width()) && sprite[(8, 16)][3] == 255);
}

#[tokio::test]
async fn a_script_has_no_network_and_its_error_is_reported_by_line() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let call = format!("import socket\nsocket.create_connection(('127.0.0.1', {port}))");
    let cause = Bench::new("blender").failure(&script(MODEL, &call)).await;
    assert_eq!(cause, "the script failed: ConnectionRefusedError on line 2: [Errno 111] Connection refused");
}
