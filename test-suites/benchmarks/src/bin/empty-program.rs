//! Does nothing: the floor that start-up times are compared with.

fn main() {}
