FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY locks/run.txt locks/dev.txt locks/
RUN python -m venv --without-pip /opt/spacebetween \
    && pip --python /opt/spacebetween/bin/python install --no-cache-dir --require-hashes --requirement locks/run.txt \
    && pip install --no-cache-dir --constraint locks/dev.txt hatchling
COPY pyproject.toml README.md ./
COPY bot bot
COPY data data
COPY rules rules
RUN python -m hatchling build --target wheel \
    && pip --python /opt/spacebetween/bin/python install --no-cache-dir --no-index --no-deps dist/*.whl

FROM python:3.11-slim-bookworm
# Debian drops a package's old version at each security fix, so a pinned one would break the build.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data --shell /usr/sbin/nologin spacebetween \
    && install --directory --owner 10001 --group 10001 --mode 0700 /data
COPY --from=build /opt/spacebetween /opt/spacebetween
ENV PATH=/opt/spacebetween/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DATABASE_PATH=/data/spacebetween.sqlite3
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s --retries=3 CMD ["spacebetween", "health"]
ENTRYPOINT ["spacebetween"]
# Docker restarts a failed container within a minute, often enough for Discord to reset the token.
CMD ["run", "--back-off"]
