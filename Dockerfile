FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
# In a venv of its own, whose packages the sandbox keeps from judged programs.
ARG EXTRAS=latex,science
RUN python -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --constraint constraints.txt ".[$EXTRAS]"

FROM python:3.11-slim-bookworm
ARG TOOLCHAINS="g++ pypy3 default-jdk-headless nodejs golang-go rustc"
# Without bytecode for the standard library, each case would compile what it imports.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libseccomp2 $TOOLCHAINS \
    && rm -rf /var/lib/apt/lists/* \
    && python -m compileall -q -x '/(site-packages|tests?)/' /usr/local/lib/python3.11 \
    && useradd --uid 10001 --create-home emberjudge \
    && install --directory --owner emberjudge --mode 700 /data
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH EMBERJUDGE_DATA_DIR=/data IN_EMBERJUDGE_IMAGE=1
USER 10001
WORKDIR /home/emberjudge
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["emberjudge"]
CMD ["serve", "--host", "0.0.0.0"]
