//! FileCheck, not, count and split-file.
