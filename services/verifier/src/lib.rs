//! Tests claims and marks checks.
