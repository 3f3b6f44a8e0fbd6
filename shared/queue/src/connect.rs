//! Reaching a NATS server or cluster: addresses, credentials and TLS.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use async_nats::{Client, ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;
use playproof_proto::Problem;

/// Three missed pings end a connection, so a server that has frozen is left in about 15 s.
const PING_EVERY: Duration = Duration::from_secs(5);

/// What a server may ask for beside its URL.
#[derive(Debug, Clone, Default)]
pub struct Access {
    /// A `.creds` file.
    pub credentials: Option<PathBuf>,
    /// Certificates to trust, in place of the system's.
    pub authority: Option<PathBuf>,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
    /// Of a stream that is yet to be created. `None` is three on a cluster, and otherwise one.
    pub replicas: Option<NonZeroUsize>,
}

/// Also returns the servers' names, without their secrets.
pub(crate) async fn connect(urls: &str, access: &Access) -> Result<(Client, String)> {
    let addresses: Vec<ServerAddr> =
        urls.split(',').map(|url| url.trim().parse()).collect::<Result<_, _>>().map_err(|error| {
            Problem::new(format!("the NATS URL is not valid: {error}"), "it looks like nats://HOST:4222")
        })?;
    let names: Vec<_> =
        addresses.iter().map(|address| format!("{}:{}", address.host(), address.port())).collect();
    let place = names.join(", ");

    let mut options = ConnectOptions::new().name("playproof").ping_interval(PING_EVERY);
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    options = match addresses.iter().find_map(|address| Some((address.username()?, address.password()))) {
        Some((user, Some(password))) => options.user_and_password(decoded(user), decoded(password)),
        Some((token, None)) => options.token(decoded(token)),
        None => options,
    };
    for path in
        [&access.credentials, &access.authority, &access.certificate, &access.key].into_iter().flatten()
    {
        std::fs::File::open(path).map_err(|error| unusable(path, &error))?;
    }
    if let Some(path) = &access.credentials {
        options = options.credentials_file(path).await.map_err(|error| unusable(path, &error))?;
    }
    if let Some(path) = &access.authority {
        options = options.add_root_certificates(path.clone()).require_tls(true);
    }
    match (&access.certificate, &access.key) {
        (Some(certificate), Some(key)) => {
            options = options.add_client_certificate(certificate.clone(), key.clone()).require_tls(true);
        }
        (None, None) => {}
        _ => bail!(Problem::new(
            "a client certificate and its key go together",
            "give --nats-cert and --nats-key"
        )),
    }
    let client = options.connect(addresses).await.with_context(|| format!("cannot reach NATS at {place}"))?;
    Ok((client, place))
}

fn unusable(path: &std::path::Path, error: &std::io::Error) -> Problem {
    Problem::new(
        format!("cannot use {} for NATS: {error}", path.display()),
        "docs/operating.md describes the file",
    )
}
