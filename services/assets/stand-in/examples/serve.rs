//! Serves until it is killed, and prints the variables that point Playproof at it, in the form of `.env`.

#[expect(clippy::print_stdout, reason = "it is the program's output")]
fn main() {
    let server = playproof_stand_in::StandIn::start();
    for (name, value) in server.variables() {
        println!("{name}={value}");
    }
    loop {
        std::thread::park();
    }
}
