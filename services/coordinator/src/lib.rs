//! The loop, scoring and stop rules.
