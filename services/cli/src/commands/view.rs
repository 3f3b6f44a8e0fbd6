//! `view`, and the report file that holds the same page.

use std::io::{ErrorKind, IsTerminal};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use anyhow::Result;
use playproof_proto::Problem;
use playproof_viewer::{Access, Bundle, Viewer, router};
use serde_json::json;
use tokio::net::TcpListener;
use url::Url;

use crate::Exit;
use crate::args::ViewArgs;
use crate::commands::export::write_file;
use crate::commands::play::open_browser;
use crate::drive::on_interrupt;
use crate::home::Home;
use crate::print::Printer;

const DEFAULT_PORT: u16 = 7700;

pub async fn view(args: ViewArgs, home: &Home, printer: Printer) -> Result<Exit> {
    let route = match &args.run {
        Some(name) => Some(match crate::commands::batch::results::named(name, home).await? {
            Some(plan) => format!("/batches/{}", plan.batch.id),
            None => format!("/runs/{}", home.find(name).await?.run().id),
        }),
        None => None,
    };
    let wanted = args.listen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into());
    // Not a flag, because other users can read a command line.
    let given = std::env::var("PLAYPROOF_VIEW_TOKEN").ok().filter(|token| !token.is_empty());
    let access = Access::for_address(wanted.ip(), given.clone())?;
    let listener = match TcpListener::bind(wanted).await {
        Err(error) if error.kind() == ErrorKind::AddrInUse && args.listen.is_none() => {
            TcpListener::bind(SocketAddr::new(wanted.ip(), 0)).await
        }
        bound => bound,
    };
    let listener = listener.map_err(|error| {
        Problem::new(format!("cannot listen on {wanted}: {error}"), "choose another address with --listen")
    })?;

    let address = listener.local_addr()?;
    let host = if address.ip().is_unspecified() {
        format!("localhost:{}", address.port())
    } else {
        address.to_string()
    };
    let mut url = Url::parse(&format!("http://{host}"))?;
    url.set_fragment(route.as_deref());
    // A token that the user gave stays out of the logs.
    if let (Access::Token(token), None) = (&access, &given) {
        url.query_pairs_mut().append_pair("token", token);
    }

    let interrupted = on_interrupt()?;
    printer.print(&json!({ "url": url.as_str() }), || format!("View at {url} (Ctrl-C to stop)"));
    // A browser gets the address on its command line, where a token must not be.
    let may_open = !args.no_open && url.query().is_none();
    if may_open && std::io::stdout().is_terminal() && !open_browser(&url) {
        printer.note("No browser would open; use the address above.");
    }
    let serving = axum::serve(listener, router(viewer(home), access));
    interrupted.run_until_cancelled(serving.into_future()).await.transpose()?;
    Ok(Exit::Met)
}

pub fn viewer(home: &Home) -> Viewer {
    Viewer::new(home.store.clone(), home.runs.clone(), &home.flags())
}

pub fn write_html(bundle: &Bundle, path: &Path) -> Result<()> {
    Ok(write_file(path, bundle.to_html()?.as_bytes())?)
}
