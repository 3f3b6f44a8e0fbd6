//! A scratch folder with a home of its own, in which commands run.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Small, so that a whole run is quick.
pub const SMALL_DOC: &str =
    "# Pebble\n\nA platformer.\n\n- One level, 40 tiles long.\n- Collect 3 coins.\n- Jump height: 3 tiles\n";

/// A walk to a flag that must be claimed with a key. `ON_GEM` runs when the gem is taken.
pub const WALK: &str = r#"<!doctype html><canvas width="320" height="180"></canvas><script>
let s = { x: 1, gem: false, won: false }, last = performance.now(), owed = 0;
const down = new Set(), pen = document.querySelector("canvas").getContext("2d");
onkeydown = (e) => down.add(e.code);
onkeyup = (e) => down.delete(e.code);
function update(held) {
  if (s.won) return;
  s.x = Math.max(0.5, Math.min(10, s.x + (!!held.right - !!held.left) / 10));
  if (!s.gem && s.x > 5) { s.gem = true; ON_GEM }
  s.won = s.x > 9 && !!held.use;
}
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  for (owed += now - last, last = now; owed > 16.6; owed -= 1000 / 60)
    update({ left: down.has("ArrowLeft"), right: down.has("ArrowRight"), use: down.has("Space") });
  pen.fillStyle = "navy"; pen.fillRect(0, 0, 320, 180);
  pen.fillStyle = "gold"; pen.fillRect(s.x * 28, 120, 24, 40);
});
window.playproof = {
  version: 1, ready: true, update, save: () => ({ ...s }), load: (saved) => { s = { ...saved }; },
  controls: { left: ["ArrowLeft"], right: ["ArrowRight"], use: ["Space"] },
  observe: () => ({ status: s.won ? "won" : "playing", player: { x: s.x, y: 0, w: 1, h: 1 }, goal: { x: 9.5, y: 0 },
    items: [{ id: "gem", x: 5, y: 0, taken: s.gem }] }),
};
</script>"#;

pub struct Project {
    folder: tempfile::TempDir,
}

#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Kills the process when dropped, so that a failed test leaves nothing running.
pub struct Running(pub Option<Child>);

/// Returns whether the process was still there.
pub fn signal(process: u32, name: &str) -> bool {
    assert_ne!(process, 0, "that would be every process in this group");
    Command::new("sh")
        .args(["-c", "kill -s $0 $1", name, &process.to_string()])
        .output()
        .unwrap()
        .status
        .success()
}

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Project {
    pub fn new() -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap() };
        std::fs::create_dir(project.path("tmp")).unwrap();
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `words` are split at spaces.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playproof"));
        command.args(words.split_whitespace()).current_dir(self.folder.path());
        command.env("PLAYPROOF_HOME", self.path("home")).env("TMPDIR", self.path("tmp"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, words: &str) -> Running {
        Running::of(&mut self.command(words))
    }

    pub fn run(&self, words: &str) -> Outcome {
        self.start(words).finish()
    }

    /// Runs with `--json`, and insists on the exit code.
    #[track_caller]
    pub fn json(&self, words: &str, code: i32) -> Value {
        self.run(&format!("{words} --json")).json(code)
    }

    /// The names in a folder of the only run's part of the store, sorted.
    pub fn stored(&self, folder: &str) -> Vec<String> {
        let runs = std::fs::read_dir(self.path("home/store/runs")).into_iter().flatten().flatten();
        let files =
            runs.flat_map(|run| std::fs::read_dir(run.path().join(folder)).into_iter().flatten().flatten());
        // The store stages each write under a name with `#`.
        let mut names: Vec<_> = files
            .map(|file| file.file_name().into_string().unwrap())
            .filter(|name| !name.contains('#'))
            .collect();
        names.sort();
        names
    }
}

impl Running {
    pub fn of(command: &mut Command) -> Self {
        Self(Some(command.spawn().unwrap()))
    }

    pub fn id(&self) -> u32 {
        self.0.as_ref().unwrap().id()
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.as_mut().unwrap().try_wait().unwrap().is_some()
    }

    pub fn signal(&self, name: &str) {
        assert!(signal(self.id(), name));
    }

    pub fn finish(mut self) -> Outcome {
        let output = self.0.take().unwrap().wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn json(&self, code: i32) -> Value {
        assert_eq!(self.code, code, "{}\n{}", self.stderr, self.stdout);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// The kinds of a version's confirmed findings, sorted, without repeats.
pub fn confirmed_kinds(version: &Value) -> Vec<&str> {
    let findings =
        version["findings"].as_array().unwrap().iter().filter(|finding| finding["verdict"] == "confirmed");
    let kinds: std::collections::BTreeSet<_> =
        findings.map(|finding| finding["kind"].as_str().unwrap()).collect();
    kinds.into_iter().collect()
}

#[track_caller]
pub fn check<'a>(version: &'a Value, id: &str) -> &'a Value {
    version["checks"].as_array().unwrap().iter().find(|check| check["id"] == id).expect(id)
}

/// The limit only ends a test that would never finish.
#[track_caller]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !has_happened() {
        assert!(began.elapsed() < Duration::from_secs(300), "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
