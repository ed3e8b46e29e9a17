# An image with the static binary and nothing else. See docs/container.md.
FROM rust:1-bookworm AS build
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY db/*.sql db/
COPY src/ src/
# Naming the target keeps the flag from build scripts and macros, which cannot be static.
RUN target="$(uname -m)-unknown-linux-gnu" \
    && cargo build --locked --profile dist --target "$target" --config 'profile.dist.strip=true' \
        --config "target.$target.rustflags=['-Ctarget-feature=+crt-static']" \
    && install -D "target/$target/dist/ssh-arcade" /out/ssh-arcade

FROM scratch
COPY --from=build /out/ssh-arcade /usr/bin/ssh-arcade
COPY LICENSE /usr/share/doc/ssh-arcade/
# This also makes /data, with the same owner. A new volume starts as a copy of it.
COPY --chown=65532:65532 deploy/config.toml /data/
USER 65532:65532
ENV STATE_DIRECTORY=/data
VOLUME /data
WORKDIR /data
EXPOSE 2222
ENTRYPOINT ["/usr/bin/ssh-arcade"]
# IPv4 and IPv6, or IPv4 alone where there is no IPv6.
CMD ["serve", "--listen", "[::]:2222", "--config", "/data/config.toml"]
