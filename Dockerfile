FROM python:3.13-slim-bookworm
WORKDIR /opt/kindred
COPY . .
# The first run installs the locked packages.
RUN KINDRED_HOME=/tmp/build ./run help && rm -rf /tmp/build /root/.cache
ENV KINDRED_HOME=/data
EXPOSE 8000
ENTRYPOINT ["./run"]
CMD ["serve", "/photos", "--host", "0.0.0.0"]
