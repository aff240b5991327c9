// In the wheel `lit` is a Python script, so the program needs a second name.
include!("lit.rs");
