<?xml version="1.0" encoding="UTF-8"?>
<tileset name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <tile id="1" type="slope"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0"/></object></objectgroup></tile>
</tileset>
