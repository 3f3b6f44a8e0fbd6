//! Personas and physics probes.
