FROM python:3.14-slim

COPY pyproject.toml README.md LICENSE /source/
COPY propagene /source/propagene
RUN pip install --no-cache-dir /source

# Any user id can run it, so that what it writes belongs to the owner of the mounted folder.
ENV HOME=/tmp
WORKDIR /data
ENTRYPOINT ["propagene"]
CMD ["--help"]
