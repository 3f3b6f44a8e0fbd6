//! The `playproof` binary as users call it, with a real broker, browser and encoder.

mod assets;
mod bad_input;
mod batch;
mod durability;
mod fleet;
mod freeform;
mod game_files;
mod gate;
mod harness;
mod inbox;
mod models;
mod own_template;
mod platformer_page;
mod puzzle;
mod repair;
mod whole_loop;
