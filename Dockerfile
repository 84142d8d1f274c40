# Any Debian from 12 on will do, for amd64 or arm64.
ARG BASE_IMAGE=debian:13-slim
FROM $BASE_IMAGE

# The .ssh folder is for platforms that offer a shell and scp.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --user-group --create-home scorekeeper \
    && install -d -m 700 -o scorekeeper -g scorekeeper /data /home/scorekeeper/.ssh

COPY . /tmp/source
RUN python3 -m venv /opt/scorekeeper \
    && /opt/scorekeeper/bin/pip install --no-cache-dir "/tmp/source[postgres]" \
    && ln -s /opt/scorekeeper/bin/scorekeeper /usr/local/bin/ \
    && rm -rf /tmp/source

ENV SCOREKEEPER_DATA_DIR=/data PORT=8000 LANG=C.UTF-8 SCOREKEEPER_INTERNAL_IN_IMAGE=1
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000

# The long start is for an upgrade and its backup.
HEALTHCHECK --interval=30s --timeout=5s --start-period=5m CMD ["python3", "-c", "import http.client, os; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); server.request('GET', '/healthz'); \
raise SystemExit(server.getresponse().status != 200)"]

# A backup that is put at /data/restore.backup is restored, once. A platform has no other way to stop the server for it.
CMD ["sh", "-c", "if [ -e restore.backup ]; then \
mv restore.backup not-restored.backup && scorekeeper restore not-restored.backup && rm not-restored.backup; \
fi; exec scorekeeper serve \"$@\"", "sh"]
