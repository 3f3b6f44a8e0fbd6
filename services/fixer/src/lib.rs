//! Repairs a version from confirmed findings.
