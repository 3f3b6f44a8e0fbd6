use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};

use playproof_browser::Site;

use crate::harness::*;

#[test]
fn a_game_reaches_nothing_but_its_own_files() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let (port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let secret = tempfile::NamedTempFile::new().unwrap();
    let secret = secret.path().display();
    let attempts = format!(
        "const tries = [];
        for (const host of ['127.0.0.1:{port}', 'localhost:{port}', 'game.localhost:{port}']) {{
          tries.push(fetch(`http://${{host}}/`, {{ mode: 'no-cors' }}));
          tries.push(new Promise((onopen, onerror) => Object.assign(new WebSocket(`ws://${{host}}/`), {{ onopen, onerror }})));
        }}
        tries.push(fetch('file://{secret}'), (async () => new WebTransport('https://127.0.0.1:{udp_port}/').ready)());
        tries.push((async () => {{
          const peer = new RTCPeerConnection({{ iceServers: [{{ urls: 'stun:127.0.0.1:{udp_port}' }}] }});
          peer.createDataChannel('x');
          await peer.setLocalDescription();
        }})());
        const reached = Promise.allSettled(tries).then((all) => all.filter((one) => one.status === 'fulfilled').length);"
    );
    let index = reporting(&format!(
        "<link rel=preconnect href=http://127.0.0.1:{port}><img src=http://127.0.0.1:{port}/a.png><iframe src=http://127.0.0.1:{port}/></iframe>
        <iframe sandbox=allow-scripts src=frame.html></iframe><script src=attempts.js></script><script>
        navigator.sendBeacon('http://127.0.0.1:{port}/');
        reached.then((count) => (out.page = count));
        new Worker('worker.js').onmessage = onmessage = ({{ data }}) => Object.assign(out, data);
        fetch('/%2e%2e/%2e%2e{secret}').then((response) => (out.climb = response.status));
        </script>"
    ));
    let mut page = open(&play_site(Site::of(&[
        ("index.html", &index),
        ("attempts.js", &attempts),
        ("worker.js", "importScripts('attempts.js'); reached.then((worker) => postMessage({ worker }))"),
        (
            "frame.html",
            "<script src=attempts.js></script><script>reached.then((frame) => parent.postMessage({ frame }, '*'))</script>",
        ),
    ])));
    // Some refusals arrive in real time.
    let mut ends = (1..3000).map(|tick| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        play(&mut page, tick, &[]).end.unwrap().counters
    });
    let end = ends.find(|end| end.len() == 4).expect("every attempt ends");
    assert_eq!([end["page"], end["worker"], end["frame"], end["climb"]], [0.0, 0.0, 0.0, 404.0]);

    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0; 64]).unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_folder_leaves_out_symbolic_links() {
    let (folder, outside) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(folder.path().join("index.html"), "").unwrap();
    std::os::unix::fs::symlink(outside.path(), folder.path().join("leak")).unwrap();
    assert!(Site::from_folder(folder.path(), "index.html").unwrap().files.keys().eq(["index.html"]));
}
