# Cargo knows what is out of date, so make always asks it.
.PHONY: hw21 clean

hw21:
	cargo build --release --no-default-features --example hw21 --target-dir target
	cp target/release/examples/hw21 hw21

clean:
	rm -f hw21
