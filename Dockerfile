FROM python:3.11-slim-bookworm

# The closing report needs fonts for every player's name.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home deadbutton \
    && install -d -o deadbutton -m 700 /data

USER deadbutton
WORKDIR /home/deadbutton
ENV DEADBUTTON_HOME=/data
# A container sees only its own address, which nothing in the room can reach.
ENV DEADBUTTON_DISCOVERY=off
VOLUME /data
EXPOSE 8000
CMD ["deadbutton", "serve", "--host", "0.0.0.0"]
