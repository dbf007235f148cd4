# The standard PostgreSQL image with dst's Debian package on it. It starts as that image does, or
# as a sidecar with the command `dst-sidecar run`; see docs/install.md.
ARG BASE=docker.io/library/postgres:15-bookworm

FROM $BASE AS tools
COPY scripts/install-packages /usr/local/src/
# The version is noted first, since the tools may bring the headers of others.
RUN ls /usr/lib/postgresql >/usr/local/src/major && /usr/local/src/install-packages package

FROM tools AS package
COPY . /usr/local/src/dst
RUN mkdir /package && cd /usr/local/src && dst/scripts/build-deb dst "$(cat major)" /package

FROM $BASE
COPY --from=package /package /tmp/package
RUN apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/package/*.deb \
  && rm -rf /tmp/package /var/lib/apt/lists/*
