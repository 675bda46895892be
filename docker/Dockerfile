FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
RUN python -m venv --without-pip /opt/crazy-bullets
WORKDIR /source
# Apart from the code, so that an upgrade reuses this layer.
COPY requirements.txt .
RUN pip --python /opt/crazy-bullets/bin/python install -r requirements.txt
COPY . .
RUN pip --python /opt/crazy-bullets/bin/python install --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home bullets && install -d -o bullets -m 700 /data
COPY --from=build /opt/crazy-bullets /opt/crazy-bullets
ENV PATH=/opt/crazy-bullets/bin:$PATH CRAZY_BULLETS_DATA=/data PYTHONUNBUFFERED=1
USER bullets
WORKDIR /data
EXPOSE 8000
CMD ["crazy-bullets", "serve", "--host", "0.0.0.0"]
