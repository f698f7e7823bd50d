# BASE holds the files from base.sh, imported into the engine. SANDBOX is the image that other scans run.
ARG BASE
ARG SANDBOX
FROM ${BASE} AS files
FROM ${SANDBOX}
COPY --from=files / /
COPY . /tmp/build
RUN sh /tmp/build/setup.sh && rm -rf /tmp/build
