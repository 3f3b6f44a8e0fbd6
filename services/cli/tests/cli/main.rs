//! The `playproof` binary as users call it, with a real broker, browser and encoder.

mod bad_input;
mod durability;
mod fleet;
mod game_files;
mod gate;
mod harness;
mod inbox;
mod models;
mod platformer_page;
mod repair;
mod whole_loop;
