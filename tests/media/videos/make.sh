#!/usr/bin/env bash
# Makes the videos in this folder, which OpenCV cannot write, from the first six positions of the fixture recording.
set -euo pipefail
cd "$(dirname "$0")"

game=(ffmpeg -nostdin -v error -y -t 3 -i ../../../fixtures/recordings/original.mp4)
sound=(-f lavfi -t 6 -i anullsrc=r=8000:cl=mono)
small=(-vf "select='eq(mod(n,12),10)',setpts=N/2/TB,scale=324:-2" -r 2 -metadata creation_time=2024-03-01T18:02:11Z)

"${game[@]}" "${sound[@]}" "${small[@]}" -c:v libvpx-vp9 -crf 40 -b:v 0 -c:a libopus long-sound.webm
"${game[@]}" "${sound[@]}" "${small[@]}" -c:a aac -movflags faststart long-sound.mp4
"${game[@]}" "${small[@]}" -c:v libvpx-vp9 -crf 40 -b:v 0 -g 2 -live 1 -cluster_time_limit 500 no-length.webm
"${game[@]}" "${sound[@]}" "${small[@]}" -c:a aac -g 2 -movflags frag_keyframe+empty_moov fragments.mp4
"${game[@]}" "${small[@]}" -c:v mpeg4 -q:v 6 -f avi - >no-length.avi
