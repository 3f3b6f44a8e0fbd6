//! Plays Hunyuan, Gemini and OpenAI on loopback. It rejects requests of the wrong shape, and draws from formulas.
//!
//! A word in the prompt makes it misbehave:
//!
//! | Word | Effect |
//! |---|---|
//! | `[hang]` | Takes the request, and never answers |
//! | `[500]` | Takes the request, and answers with a server error |
//! | `[busy]` | Turns the first such request away with a rate limit |
//! | `[fail]` | Blocks the picture, or fails the model |
//! | `[slow]` | Keeps the model in progress until [`StandIn::release`] |
//! | `[html]`, `[endless]`, `[plain-http]` | Offers a download that is a page, never ends, or is on no HTTPS server |

mod art;
mod routes;

use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::Value;
use tokio::sync::oneshot;

pub const KEY: &str = "stand-in-key-0123456789";

/// Serves until it is dropped.
#[derive(Debug)]
pub struct StandIn {
    pub url: String,
    ledger: Arc<Mutex<Ledger>>,
    _alive: oneshot::Sender<()>,
}

#[derive(Debug, Clone, Default)]
pub struct Ledger {
    /// The body of each request that a real service would bill.
    pub billed: Vec<Value>,
    pub turned_away: u32,
    pub polls: u32,
    pub downloads: u32,
    pub downloads_with_a_key: u32,
    is_released: bool,
}

impl StandIn {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("loopback has a free port");
        listener.set_nonblocking(true).expect("it is a socket");
        let url = format!("http://{}", listener.local_addr().expect("it is bound"));
        let ledger = Arc::<Mutex<Ledger>>::default();
        let router = routes::router(url.clone(), ledger.clone());
        let (alive, dropped) = oneshot::channel();
        std::thread::spawn(move || {
            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().build().expect("it starts");
            runtime.block_on(async {
                let listener = tokio::net::TcpListener::from_std(listener).expect("it is a socket");
                tokio::spawn(axum::serve(listener, router).into_future());
                dropped.await.ok();
            });
        });
        Self { url, ledger, _alive: alive }
    }

    /// The variables that point every asset service at this server.
    pub fn variables(&self) -> Vec<(String, String)> {
        let v1 = format!("{}/v1", self.url);
        let urls =
            [("HUNYUAN_BASE_URL", &*v1), ("OPENAI_BASE_URL", &v1), ("GOOGLE_GEMINI_BASE_URL", &self.url)];
        let keys = ["HUNYUAN_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY"].map(|name| (name, KEY));
        urls.into_iter().chain(keys).map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }

    pub fn ledger(&self) -> Ledger {
        self.ledger.lock().expect("no handler panics").clone()
    }

    /// Lets `[slow]` models finish.
    pub fn release(&self) {
        self.ledger.lock().expect("no handler panics").is_released = true;
    }
}
