fn main() -> std::process::ExitCode {
    relit_lit::run(&[])
}
