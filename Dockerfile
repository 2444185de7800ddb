FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN pip wheel --no-deps --wheel-dir /wheels .

FROM python:3.11-slim
# `deploy` alone leaves out Stanza and PyTorch, and makes a far smaller image.
ARG EXTRAS=deploy,nlp
RUN --mount=from=build,source=/wheels,target=/wheels \
    pip install --no-cache-dir "$(echo /wheels/blindpair-*.whl)[${EXTRAS}]"
RUN useradd --create-home --uid 1000 blindpair
USER blindpair
WORKDIR /home/blindpair
# A new volume takes its owner from the folder that it covers.
RUN mkdir -p .cache .local/share/blindpair .local/share/blindpair-models
ENV PYTHONUNBUFFERED=1 PORT=8000
EXPOSE 8000
CMD ["gunicorn", "blindpair.wsgi"]
