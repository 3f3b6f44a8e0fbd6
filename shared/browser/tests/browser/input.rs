use playproof_proto::Input;
use playproof_proto::web::ContractLevel;

use crate::harness::*;

#[test]
fn key_events_carry_every_name_for_the_key() {
    let game = script(
        "for (const type of ['keydown', 'keypress', 'keyup'])
          document.addEventListener(type, (e) => (out[[type, e.code, e.key, e.keyCode, e.which].join()] = 1));",
    );
    let end = counters(&mut open(&game), 5, &[press(0, "KeyA"), press(2, "ArrowLeft")].concat());
    let expected = [
        "keydown,ArrowLeft,ArrowLeft,37,37",
        "keydown,KeyA,a,65,65",
        "keypress,KeyA,a,97,97",
        "keyup,ArrowLeft,ArrowLeft,37,37",
        "keyup,KeyA,a,65,65",
    ];
    assert!(end.keys().eq(expected), "{end:?}");
}

#[test]
fn a_click_reaches_the_element_under_it_in_the_usual_order() {
    let game = page_of(&reporting(
        "<div id=box style='position:fixed;left:100px;top:100px;width:50px;height:50px'></div><script>
        let n = 0;
        for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
          box.addEventListener(type, (e) => Object.assign(out, { [type]: n++, x: e.offsetX }));
        </script>",
    ));
    let end = counters(&mut open(&game), 9, &[click(0, 10, 10), click(4, 120, 110)].concat());
    let order = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "x"].map(|name| end[name]);
    assert_eq!(order, [0.0, 1.0, 2.0, 3.0, 4.0, 20.0]);
}

#[test]
fn a_locked_pointer_turns_the_view() {
    let game = script(
        "onmousedown = () => document.body.requestPointerLock();
        document.onpointerlockchange = () => (out.turn = 0);
        onmousemove = (e) => document.pointerLockElement && (out.turn += e.movementX);",
    );
    let steps = [&click(0, 100, 100)[..], &[(3, Input::PointerMove { x: 130, y: 100 })]].concat();
    assert_eq!(counters(&mut open(&game), 5, &steps)["turn"], 30.0);
}

#[test]
fn a_still_menu_offers_its_button_and_starts_when_clicked() {
    let game = page_of(
        "<body style='margin:0'><div style='height:600px'>Title</div><button id=start>Start</button>
        <a href='https://example.com'>Author</a><script>
        start.onclick = () => { let n = 0; setInterval(() => (start.textContent = n++), 100); };
        addEventListener('keydown', (e) => e.key === 'w' || e.keyCode == 32);
        </script>",
    );
    let mut page = open(&game);
    assert_eq!(page.info().level, ContractLevel::BlackBox);
    let offered = wait(page.affordances()).unwrap();
    let [button] = &offered.clickables[..] else { panic!("{offered:?}") };
    assert_eq!(button.label, "Start");
    assert_eq!(offered.listens, ["click", "keydown"]);
    assert_eq!(offered.keys, ["Space", "KeyW"]);
    let playback = play(&mut page, 240, &click(130, button.x, button.y));
    let [a, b, c, d] = playback.digests[..] else { panic!("{playback:?}") };
    assert!(a == b && b != c && c != d && playback.faults.is_empty(), "{playback:?}");
}
