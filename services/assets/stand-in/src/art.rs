//! Pictures and a model with the faults of generated ones: too large, off centre, on a background.

use std::f32::consts::{PI, TAU};
use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use serde_json::json;

const SIDE: u32 = 256;
const MAGENTA: [u8; 3] = [251, 6, 247];

/// On magenta if the prompt says so: a star if it names one, or else a fox. Otherwise, hills at sunset.
pub fn picture(prompt: &str) -> Vec<u8> {
    let paint = match (prompt.contains("magenta"), prompt.contains("star")) {
        (true, true) => star,
        (true, false) => fox,
        (false, _) => sunset,
    };
    png(RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb(paint(x as f32 / SIDE as f32, y as f32 / SIDE as f32))))
}

fn sunset(x: f32, y: f32) -> [u8; 3] {
    let ridge =
        |level: f32, waves: f32| y > level + 0.04 * (x * waves).sin() + 0.015 * (x * waves * 2.7).cos();
    match () {
        () if ridge(0.68, 13.0) => [52, 40, 92],
        () if ridge(0.58, 8.0) => [122, 66, 122],
        () if (x - 0.62).hypot(y - 0.47) < 0.1 => [255, 238, 170],
        () => [(60.0 + 340.0 * y) as u8, (40.0 + 230.0 * y) as u8, (130.0 - 30.0 * y) as u8],
    }
}

fn fox(x: f32, y: f32) -> [u8; 3] {
    let oval = |cx: f32, cy: f32, rx: f32, ry: f32| ((x - cx) / rx).hypot((y - cy) / ry) < 1.0;
    match () {
        () if oval(0.6, 0.33, 0.03, 0.04) || oval(0.76, 0.41, 0.03, 0.03) => [30, 20, 30],
        () if oval(0.65, 0.43, 0.12, 0.06) || oval(0.56, 0.65, 0.07, 0.11) || oval(0.22, 0.5, 0.06, 0.06) => {
            [255, 246, 230]
        }
        () if oval(0.52, 0.36, 0.18, 0.15) || oval(0.42, 0.2, 0.05, 0.11) || oval(0.58, 0.19, 0.05, 0.11) => {
            [240, 120, 30]
        }
        () if oval(0.5, 0.64, 0.14, 0.17) || oval(0.28, 0.62, 0.1, 0.13) => [220, 100, 24],
        () if oval(0.43, 0.83, 0.05, 0.07) || oval(0.58, 0.83, 0.05, 0.07) => [70, 40, 30],
        () => MAGENTA,
    }
}

fn star(x: f32, y: f32) -> [u8; 3] {
    let (x, y) = (x - 0.45, y - 0.55);
    let reach = 0.34 - 0.2 * (2.5 * x.atan2(-y)).sin().abs();
    if x.hypot(y) < reach { [120, 255, 235] } else { MAGENTA }
}

/// A spotted toadstool of 9,216 triangles, 20 tall, far from the origin, with a texture of 1,280 pixels.
pub fn model() -> Vec<u8> {
    const RINGS: u32 = 48;
    const SPOKES: u32 = 96;
    let (mut positions, mut uvs, mut corners) = (Vec::new(), Vec::new(), Vec::new());
    for ring in 0..=RINGS {
        let v = ring as f32 / RINGS as f32;
        let (radius, height) = match v {
            ..0.5 => (8.0 * (v * PI).sin(), 11.0 + 9.0 * (v * PI).cos()),
            _ if ring == RINGS => (0.0, 0.0),
            _ => (3.0 + v, 11.0 * (1.0 - v) * 2.0 - 0.45),
        };
        for spoke in 0..=SPOKES {
            let u = spoke as f32 / SPOKES as f32;
            positions.push([40.0 + radius * (u * TAU).cos(), 5.0 + height, radius * (u * TAU).sin() - 7.0]);
            uvs.push([u, v]);
            let (here, below) = (ring * (SPOKES + 1) + spoke, (ring + 1) * (SPOKES + 1) + spoke);
            if ring < RINGS && spoke < SPOKES {
                corners.extend([here, here + 1, below, here + 1, below + 1, below]);
            }
        }
    }
    let skin = png(RgbImage::from_fn(1280, 64, |x, y| {
        let is_spot = (x % 160) / 56 == 0 && (y + x / 160 % 2 * 7) % 14 < 4;
        Rgb(if y >= 31 || is_spot && y > 5 { [250, 240, 220] } else { [215, 40, 40] })
    }));
    let floats = |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let indices = corners.iter().flat_map(|corner| corner.to_le_bytes()).collect();
    let (mut binary, mut views) = (Vec::new(), Vec::new());
    for part in [floats(positions.as_flattened()), floats(uvs.as_flattened()), indices, skin] {
        views.push(json!({ "buffer": 0, "byteOffset": binary.len(), "byteLength": part.len() }));
        binary.extend(part);
    }
    let description = json!({
        "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } }],
        "textures": [{ "source": 0 }], "images": [{ "bufferView": 3, "mimeType": "image/png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": positions.len(), "min": [32, 5, -15], "max": [48, 25, 1] },
            { "bufferView": 1, "componentType": 5126, "type": "VEC2", "count": uvs.len() },
            { "bufferView": 2, "componentType": 5125, "type": "SCALAR", "count": corners.len() },
        ],
        "bufferViews": views, "buffers": [{ "byteLength": binary.len() }],
    });
    let chunks = [chunk(b"JSON", description.to_string().into(), b' '), chunk(b"BIN\0", binary, 0)].concat();
    [&b"glTF\x02\0\0\0"[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}

fn chunk(kind: &[u8; 4], mut bytes: Vec<u8>, padding: u8) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(4), padding);
    [&(bytes.len() as u32).to_le_bytes()[..], kind, &bytes].concat()
}

fn png(picture: RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    DynamicImage::from(picture)
        .write_to(Cursor::new(&mut bytes), ImageFormat::Png)
        .expect("memory can be written");
    bytes
}
