//! A relay between one worker and a server, which kills the worker at a chosen message or fails in the server's place.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use regex::bytes::Regex;

#[derive(Debug, Clone, Copy)]
pub enum Moment {
    /// The server never gets the message.
    Before,
    /// The server acts on it, and the sender never hears.
    After,
    /// The sender is not killed, but frozen for longer than a lease.
    Frozen,
}

/// Shared by all relays.
#[derive(Default)]
pub struct Traps {
    /// Kills the next sender of a matching message, and is then spent.
    pub once: Mutex<Option<(Regex, Moment)>>,
    /// Kills every sender of a matching message.
    pub poison: Mutex<Option<Regex>>,
    pub store_is_down: AtomicBool,
}

impl Traps {
    fn sprung_by(&self, bytes: &[u8]) -> Option<Moment> {
        if self.poison.lock().unwrap().as_ref().is_some_and(|poison| poison.is_match(bytes)) {
            return Some(Moment::Before);
        }
        self.once.lock().unwrap().take_if(|(message, _)| message.is_match(bytes)).map(|(_, moment)| moment)
    }
}

#[derive(Clone)]
pub struct Relay {
    pub traps: Arc<Traps>,
    /// The worker's process, which the test started and has not yet waited for.
    pub worker: Arc<AtomicU32>,
    pub is_for_store: bool,
}

impl Relay {
    /// Returns the port to give the worker.
    pub fn to(self, server: u16) -> u16 {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(("127.0.0.1", server)) else { continue };
                let relay = self.clone();
                std::thread::spawn(move || relay.carry(&client, &server));
            }
        });
        port
    }

    fn carry(&self, client: &TcpStream, server: &TcpStream) {
        let (worker, is_doomed) = (self.worker.load(SeqCst), AtomicBool::new(false));
        let signal =
            |name| worker != 0 && self.worker.load(SeqCst) == worker && crate::harness::signal(worker, name);
        let request = |bytes: &[u8]| {
            if self.is_for_store && self.traps.store_is_down.load(SeqCst) {
                let _ = { client }
                    .write_all(b"HTTP/1.1 503 Slow Down\r\ncontent-length: 0\r\nconnection: close\r\n\r\n");
                return false;
            }
            match self.traps.sprung_by(bytes) {
                Some(Moment::Before) => {
                    signal("KILL");
                    return false;
                }
                Some(Moment::After) => is_doomed.store(true, SeqCst),
                Some(Moment::Frozen) => {
                    signal("STOP");
                    std::thread::sleep(std::time::Duration::from_secs(20));
                    signal("CONT");
                }
                None => {}
            }
            true
        };
        let reply = |_: &[u8]| {
            let is_doomed = is_doomed.load(SeqCst);
            if is_doomed {
                signal("KILL");
            }
            !is_doomed
        };
        std::thread::scope(|scope| {
            scope.spawn(|| pump(client, server, request));
            pump(server, client, reply);
        });
    }
}

fn pump(mut from: &TcpStream, mut to: &TcpStream, may_pass: impl Fn(&[u8]) -> bool) {
    let _ = to.set_nodelay(true);
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        if !may_pass(&buffer[..length]) || to.write_all(&buffer[..length]).is_err() {
            break;
        }
    }
    let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
}
