//! Raises claims from telemetry and frames.
