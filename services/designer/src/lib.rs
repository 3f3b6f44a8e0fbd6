//! Turns a design doc into a spec.
