FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY service service
ENV PATH=/opt/rollwright/bin:$PATH
RUN python -m venv /opt/rollwright
RUN pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/rollwright /opt/rollwright
RUN useradd --uid 10001 --user-group rollwright && install -d -m 700 -o rollwright -g rollwright /data
ENV PATH=/opt/rollwright/bin:$PATH \
    ROLLWRIGHT_HOST=0.0.0.0 \
    ROLLWRIGHT_PORT=8000 \
    ROLLWRIGHT_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Liveness, not readiness: a restart would not bring Redis back, and unlogged rolls go on without it.
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['ROLLWRIGHT_PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["rollwright", "serve"]
