#!/bin/sh
# Speaks the protocol itself, and takes the least that it may from the first pile that has enough.
least=1
while read -r word request piles; do
  case $word in
    nim) echo "name Dave" ;;
    takes) least=$request ;;
    position)
      answer="move $request" take=$least
      for size in $piles; do
        if [ "$size" -ge "$least" ]; then size=$((size - take)) take=0; fi
        answer="$answer $size"
      done
      echo "$answer"
      ;;
  esac
done
