FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.9,<1"
ENV UV_PROJECT_ENVIRONMENT=/opt/solitaire UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY README.md ./
COPY solitaire_site solitaire_site
COPY templates templates
COPY games games
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --system --uid 10001 solitaire && install -d -o solitaire /data /backups /public
COPY --from=build /opt/solitaire /opt/solitaire
ENV PATH=/opt/solitaire/bin:$PATH SOLITAIRE_DATA_DIR=/data NUMBA_CACHE_DIR=/data/numba
USER solitaire
EXPOSE 8000
ENTRYPOINT ["solitaire"]
CMD ["serve", "--host", "0.0.0.0"]
