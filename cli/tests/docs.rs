//! Runs each `console` block of the manual. `TRYCMD=overwrite` updates the output that they show.

#[test]
fn the_manuals_commands_print_what_it_shows() {
    trycmd::TestCases::new().case("../README.md").case("../docs/*.md");
}
