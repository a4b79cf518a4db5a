#!/bin/sh
# Speaks the protocol itself, and takes one stick from the first pile that has any.
while read -r word request piles; do
  case $word in
    nim) echo "name Dave" ;;
    position)
      answer="move $request" take=1
      for size in $piles; do
        if [ "$size" -gt 0 ]; then size=$((size - take)) take=0; fi
        answer="$answer $size"
      done
      echo "$answer"
      ;;
  esac
done
