# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-trixie

# For backups. Its major version is that of the server in compose.yaml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 CODEBREAKER_HOME=/home/site/data

COPY requirements.txt /source/
RUN pip install -r /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source && useradd --create-home site

USER site
WORKDIR /home/site
# With a key given, none is generated and left in the image.
RUN SECRET_KEY=only-for-the-build codebreaker collectstatic --no-input

EXPOSE 8000
ENTRYPOINT ["codebreaker"]
CMD ["web", "--host", "0.0.0.0"]
