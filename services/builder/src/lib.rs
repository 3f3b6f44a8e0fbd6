//! Turns a spec into the first version.
