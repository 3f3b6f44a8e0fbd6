//! Blender, always in the sandbox: scripts are untrusted, and so are the files that services send.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bytes::Bytes;
use playproof_proto::{Problem, Shape};
use playproof_sandbox::{Error, Files, Finished, Limits, Program, Sandbox};
use serde_json::{Value, json};

use crate::{Halt, glb, off_thread, picture};

const STUDIO: &str = include_str!("../blender/studio.py");
const LIMITS: Limits =
    Limits { time: Duration::from_secs(300), memory: 4 << 30, space: 256 << 20, output: 64 << 20 };
/// Every page load of the game reads it.
const MAX_MODEL_BYTES: usize = 8 << 20;
/// Sprites are trimmed and then scaled down, so they are rendered with pixels to spare.
const SPRITE_OVERSIZE: u32 = 4;

#[derive(Debug)]
pub struct Blender {
    path: PathBuf,
    sandbox: Sandbox,
}

pub(crate) struct Model {
    pub glb: Bytes,
    pub preview: Vec<u8>,
    pub summary: String,
}

impl Blender {
    pub async fn find(chosen: Option<&Path>) -> Result<Self, Problem> {
        let name = chosen.unwrap_or(Path::new("blender"));
        let path = which::which(name).ok().and_then(|path| path.canonicalize().ok()).ok_or_else(|| {
            let hint = "install Blender 3.4 or later with NumPy, or set PLAYPROOF_BLENDER to its path";
            Problem::new(format!("{} was not found", name.display()), hint)
        })?;
        Ok(Self { path, sandbox: Sandbox::find().await? })
    }

    /// Starts it in the sandbox, and has it export a cube.
    pub async fn describe(&self) -> Result<String, Problem> {
        let cube = "import bpy\nbpy.ops.mesh.primitive_cube_add()\nprint('Version', bpy.app.version_string, flush=True)";
        let order = json!({ "run_script": { "picture": null } });
        let finished = self.run(order, "script.py", cube.into()).await.map_err(|error| {
            Problem::new(
                format!("Blender {error}"),
                "its glTF exporter needs NumPy: on Debian, python3-numpy",
            )
        })?;
        let version = finished.log.lines().find_map(|line| line.strip_prefix("Version ")).unwrap_or_default();
        Ok(format!("{version} at {}", self.path.display()))
    }

    /// The file that the script makes, which is as untrusted as the script.
    pub(crate) async fn run_script(&self, script: &str, shape: Shape) -> Result<Bytes, Halt> {
        let (picture, file) = match shape {
            Shape::Picture { width, height } => (Some([width, height].map(u32::from)), "asset.png"),
            Shape::Sprite { width, height } => {
                (Some([width, height].map(|side| (u32::from(side) * SPRITE_OVERSIZE).min(1024))), "asset.png")
            }
            Shape::Model { .. } => (None, "asset.glb"),
        };
        let order = json!({ "run_script": { "picture": picture } });
        let finished = self.run(order, "script.py", script.to_owned().into()).await;
        take(&mut finished.map_err(blame("the script"))?.outputs, file)
    }

    /// In a sandbox of its own, so that no script has a hand in it.
    pub(crate) async fn finish(&self, raw: Bytes, size: f64, triangles: u32) -> Result<Model, Halt> {
        let count = |bytes| glb::triangles(bytes).map_err(|fault| Halt::Failed(format!("the model {fault}")));
        let before = count(&raw)?;
        let order = json!({ "finish": { "size": size, "triangles": triangles } });
        let mut outputs = self.run(order, "in.glb", raw.clone()).await.map_err(blame("Blender"))?.outputs;
        let (glb, preview) = (take(&mut outputs, "asset.glb")?, take(&mut outputs, "preview.png")?);
        if glb.len() > MAX_MODEL_BYTES {
            return Err(Halt::Failed(format!("the finished model is over {} MiB", MAX_MODEL_BYTES >> 20)));
        }
        let after = count(&glb)?;
        let reduced = if after < before { format!(" (down from {before})") } else { String::new() };
        let summary = format!("a model of {after} triangles{reduced} and {} KiB", glb.len().div_ceil(1024));
        let square = Shape::Picture { width: 256, height: 256 };
        let (preview, _) = off_thread(move || picture::fit(&preview, square)).await?;
        Ok(Model { glb: glb.clone(), preview, summary })
    }

    async fn run(&self, order: Value, name: &str, input: Bytes) -> Result<Finished, Error> {
        let inputs = [("studio.py", STUDIO.into()), ("order.json", order.to_string().into()), (name, input)];
        let arguments =
            "--background --factory-startup -noaudio --threads 2 --python-exit-code 1 --python studio.py";
        let program = Program {
            path: self.path.clone(),
            arguments: arguments.split(' ').map(str::to_owned).collect(),
            read_only: self.own_folders(),
            inputs: inputs.map(|(name, bytes)| (name.to_owned(), bytes)).into(),
            limits: LIMITS,
        };
        self.sandbox.run(&program).await
    }

    /// A build from blender.org keeps `lib` and a folder such as `4.2` beside the program.
    fn own_folders(&self) -> Vec<PathBuf> {
        let neighbours =
            self.path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let is_own = |path: &PathBuf| path.ends_with("lib") || path.join("datafiles").is_dir();
        neighbours.map(|entry| entry.path()).filter(is_own).collect()
    }
}

fn take(outputs: &mut Files, name: &str) -> Result<Bytes, Halt> {
    outputs.remove(name).ok_or_else(|| Halt::Failed(format!("Blender ended without writing {name}")))
}

fn blame(who: &str) -> impl Fn(Error) -> Halt {
    move |error| match error {
        Error::System(error) => Halt::System(anyhow::Error::from(error).context("cannot start the sandbox")),
        error => Halt::Failed(format!("{who} {error}")),
    }
}
