//! The stage against the stand-in for the paid services, and against real Blender.

mod blender;
mod furnishing;
mod paying;

use playproof_assets::{Assets, plan};
use playproof_model::Catalog;
use playproof_proto::*;
use playproof_stand_in::StandIn;
use playproof_store::Store;

const BACKDROP: Shape = Shape::Picture { width: 64, height: 36 };
const SPRITE: Shape = Shape::Sprite { width: 32, height: 32 };
const MODEL: Shape = Shape::Model { size: 2.0, triangles: 1000 };

struct Bench {
    server: StandIn,
    store: Store,
    variables: Vec<(String, String)>,
    run: RunId,
    direction: Direction,
    blender: Option<std::path::PathBuf>,
}

fn request(shape: Shape, recipe: Recipe) -> AssetRequest {
    AssetRequest { name: "hero".into(), slot: Slot { about: "Seen from the side.".into(), shape }, recipe }
}

fn prompt(shape: Shape, text: &str) -> AssetTask {
    AssetTask { request: request(shape, Recipe::Prompt(text.into())), waits: 0 }
}

impl Bench {
    fn new(services: &str) -> Self {
        let names: Vec<_> = services.split(',').map(str::to_owned).collect();
        let direction =
            Direction { assets: plan(&names, 2, &Catalog::default()).unwrap(), ..Direction::default() };
        let server = StandIn::start();
        let (variables, run) = (server.variables(), "first".parse().unwrap());
        Self { server, store: Store::in_memory(), variables, run, direction, blender: None }
    }

    fn job(&self, task: Task) -> Job {
        Job::new(self.run.clone(), task, self.direction.clone(), None)
    }

    /// Each call is by a new worker, which shares only the store with the others.
    async fn attempt(&self, task: &AssetTask) -> Reply {
        let catalog = Catalog::new(Default::default(), self.variables.clone());
        let worker = Assets::new(catalog, self.store.clone(), self.blender.clone());
        worker.make(&self.job(Task::Asset(task.clone())), task).await.unwrap()
    }

    async fn make(&self, task: &AssetTask) -> Asset {
        match self.attempt(task).await {
            Reply::Done(Output::Asset(asset)) => asset,
            other => panic!("{other:?}"),
        }
    }

    /// The reason, and the task to go on with.
    async fn wait(&self, task: &AssetTask) -> (String, AssetTask) {
        match self.attempt(task).await {
            Reply::Wait(Wait { reason, task: Task::Asset(task), .. }) => (reason, task),
            other => panic!("{other:?}"),
        }
    }

    async fn failure(&self, task: &AssetTask) -> String {
        match self.make(task).await.outcome {
            AssetOutcome::Failed { cause } => cause,
            made => panic!("{made:?}"),
        }
    }

    async fn read(&self, key: &Key<File>) -> bytes::Bytes {
        self.store.blobs(&self.run).get_file(key).await.unwrap()
    }

    async fn picture(&self, asset: &Asset) -> image::RgbaImage {
        let AssetOutcome::Made { file, preview, .. } = &asset.outcome else { panic!("{asset}") };
        image::load_from_memory(&self.read(preview.as_ref().unwrap_or(file)).await).unwrap().into_rgba8()
    }

    fn billed(&self) -> usize {
        self.server.ledger().billed.len()
    }
}
