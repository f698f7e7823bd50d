# BASE is the root file system from base.sh, imported into the engine.
ARG BASE
FROM ${BASE}
COPY . /tmp/build
RUN sh /tmp/build/setup.sh && rm -rf /tmp/build
