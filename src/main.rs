//! The `ninefold` program. Its code is in the library, so that none of it needs to be public.

fn main() -> std::process::ExitCode {
    ninefold::__private::main()
}
