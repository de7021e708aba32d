FROM python:3.11-slim AS build
WORKDIR /src
RUN python -m venv /opt/tabletop
COPY requirements.txt .
RUN /opt/tabletop/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/tabletop/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home tabletop && install -d -m 700 -o tabletop /data
COPY --from=build /opt/tabletop /opt/tabletop
ENV PATH=/opt/tabletop/bin:$PATH TABLETOP_DATA_DIR=/data PORT=8000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
CMD ["tabletop", "serve", "--host", "0.0.0.0"]
