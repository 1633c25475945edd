FROM python:3.13-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements-dev.txt "/source[postgres]" \
    && useradd --system --user-group middleground \
    && install --directory --owner middleground --mode 700 /data

USER middleground
ENV MIDDLEGROUND_DATA_DIR=/data MIDDLEGROUND_IN_CONTAINER=1 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]

ENTRYPOINT ["middleground"]
CMD ["serve", "--host", "0.0.0.0"]
