//! Each vendor's requests and replies. No I/O happens here.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use playproof_model::{Dialect, Endpoint};
use playproof_proto::Shape;
use serde_json::{Value, json};

use crate::{glb, picture};

/// Few services can leave a background out, and any can paint one that is easy to remove.
const CUT_OUT: &str = "Show it alone and whole, clear of the edges, on one flat magenta (#ff00ff) background, with no \
                       ground, shadow, frame or text.";
const GEMINI_ASPECTS: [(u16, u16); 7] = [(1, 1), (3, 2), (2, 3), (4, 3), (3, 4), (16, 9), (9, 16)];
const GPT_IMAGE_SIZES: [(u16, u16); 3] = [(1024, 1024), (1536, 1024), (1024, 1536)];
const MAX_MODEL_PROMPT_CHARS: usize = 1024;
const MAX_ENCODED_PICTURE: usize = 6 << 20;
/// Blender takes it down to the slot's limit.
const FACES: u32 = 30_000;

pub enum Order {
    Picture { prompt: String, shape: Shape },
    ModelOfText(String),
    ModelOfPicture(Bytes),
}

pub enum Answer {
    Begun(String),
    Ready(String),
    File(Bytes),
    Failed(String),
}

impl Order {
    /// Tells by content whether a file is what was ordered.
    pub fn check(&self) -> fn(&[u8]) -> Result<(), String> {
        match self {
            Self::Picture { .. } => |bytes| picture::decode(bytes).map(drop),
            Self::ModelOfText(_) | Self::ModelOfPicture(_) => |bytes| glb::triangles(bytes).map(drop),
        }
    }
}

pub fn makes_models(endpoint: &Endpoint) -> bool {
    endpoint.dialect == Dialect::Hunyuan && endpoint.model().contains("3d")
}

/// The path and the body.
pub fn request(endpoint: &Endpoint, order: &Order) -> Result<(String, Value), String> {
    let model = endpoint.model();
    let (field, source) = match order {
        Order::Picture { prompt, shape } => return Ok(picture_request(endpoint, prompt, *shape)),
        Order::ModelOfText(prompt) => ("prompt", prompt.chars().take(MAX_MODEL_PROMPT_CHARS).collect()),
        Order::ModelOfPicture(picture) => ("image_base64", STANDARD.encode(picture)),
    };
    if source.len() > MAX_ENCODED_PICTURE {
        return Err(format!("its picture is over the {} MiB that {model} takes", MAX_ENCODED_PICTURE >> 20));
    }
    Ok((
        "/api/3d/submit".to_owned(),
        json!({ "model": model, field: source, "enable_pbr": true, "face_count": FACES }),
    ))
}

fn picture_request(endpoint: &Endpoint, prompt: &str, shape: Shape) -> (String, Value) {
    let model = endpoint.model();
    let (prompt, aspect) = match shape {
        Shape::Picture { width, height } => (prompt.to_owned(), f64::from(width) / f64::from(height)),
        _ => (format!("{prompt}\n\n{CUT_OUT}"), 1.0),
    };
    let nearest = |sizes: &[(u16, u16)], between: char| {
        let error =
            |(width, height): &&(u16, u16)| (f64::from(*width) / f64::from(*height) / aspect).ln().abs();
        let (width, height) =
            sizes.iter().min_by(|a, b| error(a).total_cmp(&error(b))).expect("it is not empty");
        format!("{width}{between}{height}")
    };
    // The one size that every other model takes.
    let size =
        if model.starts_with("gpt-image") { nearest(&GPT_IMAGE_SIZES, 'x') } else { "1024x1024".to_owned() };
    let plain = json!({ "model": model, "prompt": prompt, "size": size });
    match endpoint.dialect {
        Dialect::OpenAi => ("/images/generations".to_owned(), plain),
        Dialect::Hunyuan => ("/wand/hunyuan-image/v3-generation".to_owned(), plain),
        Dialect::Gemini => (
            format!("/v1beta/models/{model}:generateContent"),
            json!({
                "contents": [{ "role": "user", "parts": [{ "text": prompt }] }],
                "generationConfig": {
                    "responseModalities": ["TEXT", "IMAGE"],
                    "imageConfig": { "aspectRatio": nearest(&GEMINI_ASPECTS, ':') },
                },
            }),
        ),
    }
}

pub fn answer(endpoint: &Endpoint, reply: &Value) -> Answer {
    let candidate = &reply["candidates"][0];
    let encoded = match endpoint.dialect {
        // Thoughts may hold drafts of the picture.
        Dialect::Gemini => list(&candidate["content"]["parts"])
            .filter(|part| part["thought"] != true)
            .find_map(|part| text(&part["inlineData"]["data"])),
        Dialect::OpenAi | Dialect::Hunyuan => text(&reply["data"][0]["b64_json"]),
    };
    match (encoded, text(&reply["data"][0]["url"]), text(&reply["id"])) {
        (_, _, Some(id)) if makes_models(endpoint) => Answer::Begun(id.to_owned()),
        (Some(encoded), ..) => match STANDARD.decode(encoded) {
            Ok(bytes) => Answer::File(bytes.into()),
            Err(_) => Answer::Failed("sent a picture that is not valid base64".to_owned()),
        },
        (_, Some(url), _) => Answer::Ready(url.to_owned()),
        _ => {
            let blocked = text(&reply["promptFeedback"]["blockReason"]).or(text(&candidate["finishReason"]));
            Answer::Failed(format!("made nothing ({})", blocked.unwrap_or(complaint(reply))))
        }
    }
}

pub fn poll(endpoint: &Endpoint, id: &str) -> (&'static str, Value) {
    ("/api/3d/query", json!({ "model": endpoint.model(), "id": id }))
}

/// Where the GLB is, or `None` while the work goes on.
pub fn finished_model(status: &Value) -> Result<Option<String>, String> {
    match text(&status["status"]) {
        Some("completed") => {
            let is_glb =
                |file: &&Value| text(&file["type"]).is_some_and(|kind| kind.eq_ignore_ascii_case("glb"));
            let url = list(&status["data"]).find(is_glb).and_then(|file| text(&file["url"]));
            Ok(Some(url.ok_or("finished, and offers no GLB")?.to_owned()))
        }
        Some("failed") | None => Err(format!("could not make the model ({})", complaint(status))),
        Some(_) => Ok(None),
    }
}

fn complaint(reply: &Value) -> &str {
    let places = [&reply["error"]["message"], &reply["error_message"], &reply["message"]];
    places.into_iter().find_map(text).unwrap_or("it gave no reason")
}

fn text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
